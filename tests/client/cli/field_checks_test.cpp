#include <filesystem>

#include "tests/client/cli/in_process.h"

namespace phalanx::cli::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string kKeep = R"(rules_version = 2
types.footman.radius_cm = 40
[[regiments]]
name = "van"
team = "red"
type = "footman"
at_cm = [-3000, 0]
size = [2, 4]
order = { kind = "attack_move", to_cm = [0, 0] }

[[obstacles]]
name = "ring"
points_cm = [[-900, 60], [-900, 900], [900, 900], [900, -900], [-900, -900], [-900, -60]]
thickness_cm = 20
)";

class FieldWarnings : public InScratch {
 protected:
  std::vector<std::string> warnings_with(const Arguments& overrides) {
    Arguments arguments{"validate", keep};
    for (const std::string& assignment : overrides) arguments.push_back("--set=" + assignment);
    return json_from(arguments)["warnings"];
  }

  std::string keep = scratch.write("keep.toml", kKeep);
  std::string too_fat = "types.footman.radius_cm=70";
  std::string river = R"(map={tile_cm=2000, rows=".~...", legend={"."="open", "~"="water"}})";
};

TEST_F(FieldWarnings, AGoalBehindAGapThatIsTooNarrowIsNamedByItsLine) {
  EXPECT_THAT(warnings_with({}), IsEmpty());
  const Printed printed = invoke({"validate", keep, "--set", too_fat});
  EXPECT_EQ(printed.status, 0);
  EXPECT_THAT(printed.err,
              HasSubstr("keep.toml:9: regiments[0].order.to_cm: \"van\" cannot reach [0, 0]"));
}

TEST_F(FieldWarnings, AWallThatCanOpenOrFallShutsNothingOff) {
  for (const char* change :
       {"obstacles.ring.health=10", "obstacles.ring.owner=red", "obstacles.ring.open=true",
        "obstacles.ring.layers=air", "regiments.van.order.pathfind=false",
        "script=[{team='red', order={kind='open_obstacle', obstacle='ring'}}]"}) {
    EXPECT_THAT(warnings_with({too_fat, change}), IsEmpty()) << change;
  }
}

TEST_F(FieldWarnings, GroundCountsAsAWallDoesButNotForThoseWhoFly) {
  const std::string on_the_bank = "regiments.van.at_cm=[-4000, 0]";
  EXPECT_THAT(warnings_with({river, on_the_bank}), ElementsAre(HasSubstr("no way there")));
  EXPECT_THAT(warnings_with({river, on_the_bank, "regiments.van.order.to_cm=[-2000, 0]"}),
              ElementsAre(HasSubstr("lies in the ground \"water\"")));
  EXPECT_THAT(warnings_with({river, "regiments.van.order={kind='hold'}"}),
              ElementsAre(HasSubstr("4 of its 8 units inside a wall")));
  EXPECT_THAT(warnings_with({river, "types.footman.layers=air"}), IsEmpty());
}

TEST_F(FieldWarnings, ScriptsWavesAndTheAreaToHoldAreCheckedToo) {
  EXPECT_THAT(
      warnings_with({too_fat, "regiments.van.order={kind='hold'}",
                     "victory.hold_area_cm=[-300, -300, 300, 300]",
                     "spawners=[{team='blue', type='footman', at_cm=[900, 0], size=[3, 1]}]",
                     "script=[{order={kind='patrol', regiment='van', to_cm=[0, 100]}}]"}),
      ElementsAre(HasSubstr("spawners[0].at_cm: the regiment starts with 1 of its 3 units inside a "
                            "wall, the first at [900, 0] in the obstacle \"ring\""),
                  HasSubstr("victory.hold_area_cm: no regiment or wave of \"red\""),
                  HasSubstr("script[0].order.to_cm")));
}

TEST_F(FieldWarnings, UnitsAreCheckedAtTheirOwnPlaces) {
  EXPECT_THAT(
      warnings_with({"regiments.van.size=[1, 2]", "regiments.van.places_cm=[[0, 0], [2100, 500]]"}),
      ElementsAre(HasSubstr("1 of its 2 units inside a wall, the first at [-900, 500]")));
}

TEST_F(FieldWarnings, NoShippedScenarioHasAny) {
  for (const auto& entry : std::filesystem::directory_iterator("config/scenarios")) {
    if (entry.path().extension() != ".toml") continue;
    EXPECT_EQ(invoke({"validate", entry.path()}).err, "");
  }
}

}  // namespace
}  // namespace phalanx::cli::test
