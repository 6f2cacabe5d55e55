#include <gmock/gmock.h>

#include "sim/extension/system.h"
#include "tests/config/loading.h"

namespace phalanx::config::test {
namespace {

using sim::SettingUnit;
using testing::ElementsAre;
using testing::HasSubstr;

class Supply final : public sim::Extension {
 public:
  sim::ExtensionManifest manifest() const override {
    return {.name = "supply",
            .version = 3,
            .settings = {{"wagons", SettingUnit::kWhole, 2, 0, 9},
                         {"forage", SettingUnit::kFlag, 1, 0, 1},
                         {"reach_cm", SettingUnit::kCm, 100, 0, 1000},
                         {"rest_s", SettingUnit::kSeconds, 2, 0, 60}},
            .type_settings = {{"hunger_per_s", SettingUnit::kThousandthsPerSecond, 3, 0, 100}},
            .orders = {"resupply"}};
  }
  std::unique_ptr<sim::System> create(const sim::Scenario&, const sim::ExtensionSettings&,
                                      sim::State&) const override {
    return nullptr;
  }
};

LoadResult with_supply(const std::string& more) {
  return parse_scenario(kSmallest + more, {.extensions = {std::make_shared<Supply>()}});
}

TEST(ExtensionKeys, AreConvertedByTheirUnitsWithDefaultsForTheRest) {
  const sim::Scenario scenario = scenario_of(with_supply(R"(
    order = { kind = "custom", name = "resupply", arguments = [4, -2] }
    [extensions.supply]
    forage = false
    reach_cm = 2.5
    [types.mule]
    radius_cm = 60
    supply = { hunger_per_s = 6 })"));
  EXPECT_THAT(scenario.extensions,
              ElementsAre(sim::ExtensionSettings{"supply", 3, {2, 0, 640, 60}, {100, 200}}));
  EXPECT_EQ(scenario.regiments[0].order.value().custom_name, "resupply");
  EXPECT_THAT(scenario.regiments[0].order.value().custom_arguments, ElementsAre(4, -2));
}

TEST(ExtensionKeys, AnExtensionIsOffWithoutItsTable) {
  EXPECT_TRUE(
      scenario_of(with_supply("[types.footman.supply]\nhunger_per_s = 1")).extensions.empty());
  EXPECT_THAT(errors_of(with_supply("order = { kind = 'custom', name = 'resupply' }")),
              HasSubstr("none is defined"));
}

TEST(ExtensionKeys, AreAsStrictAsOurOwn) {
  EXPECT_EQ(
      errors_of(with_supply("[extensions.supply]\nwagons = 10")),
      "scenario.toml:8: extensions.supply.wagons: 10 is out of bounds: it must be from 0 to 9");
  EXPECT_THAT(errors_of(with_supply("[extensions.supply]\nwagons = 1.5")), HasSubstr("whole"));
  EXPECT_THAT(errors_of(with_supply("[extensions.supply]\nwagon = 1")), HasSubstr("\"wagons\"?"));
  EXPECT_EQ(errors_of(with_supply("[extensions.suply]")),
            "scenario.toml:7: extensions.suply: this program was built without that extension; "
            "did you mean \"supply\"?");
}

}  // namespace
}  // namespace phalanx::config::test
