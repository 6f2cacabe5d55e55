#include "config/scenario_loader.h"
#include "tests/client/cli/in_process.h"

namespace phalanx::cli::test {
namespace {

using LargeScenario = InScratch;

std::string with_types(int count) {
  std::string toml = "regiments = [{ team = 'a', type = 't0', at_cm = [0, 0] }]\n";
  for (int type = 0; type < count; ++type) {
    const std::string table = "types.t" + std::to_string(type);
    toml.append(table).append(".radius_cm = 40\n");
    toml.append("presentation.").append(table).append(".height_cm = 9\n");
  }
  return toml;
}

// The orders name the regiments from the last to the first.
std::string with_ordered_regiments(int count, const std::string& ordered_prefix) {
  std::string toml = "types.a.radius_cm = 40\n";
  for (int index = 0; index < count; ++index) {
    toml += "[[regiments]]\nname = 'r" + std::to_string(index) + "'\nteam = 'a'\ntype = 'a'\n";
    toml += "at_cm = [" + std::to_string(index % 256 * 100) + ", " +
            std::to_string(index / 256 * 100) + "]\n";
    toml += "[[script]]\norder.kind = 'hold'\n";
    toml += "order.regiment = '" + ordered_prefix + std::to_string(count - 1 - index) + "'\n";
  }
  return toml;
}

TEST_F(LargeScenario, OneTypeTooManyIsOneErrorThatNamesTheLimit) {
  EXPECT_EQ(invoke({"validate", scratch.write("a.toml", with_types(256))}).status, 0);
  const Printed printed = invoke({"validate", scratch.write("a.toml", with_types(257))});
  EXPECT_EQ(printed.status, 2);
  EXPECT_THAT(
      harness::lines_of(printed.err),
      testing::ElementsAre(HasSubstr("a.toml:2: types: has 257 entries; the limit is 256")));
}

TEST_F(LargeScenario, EachOfTheMostRegimentsIsFoundByItsName) {
  constexpr int kCount = 65'535;
  const config::LoadResult loaded = config::parse_scenario(with_ordered_regiments(kCount, "r"));
  ASSERT_TRUE(loaded) << to_string(loaded.error());
  int id = kCount;
  for (const sim::ScriptedOrder& scripted : loaded->scenario.script) {
    ASSERT_EQ(raw(scripted.order.units.regiment), id--);
  }
  EXPECT_EQ(id, 0);
}

TEST_F(LargeScenario, OfManyUnknownNamesTheFirstAreShownWithAdvice) {
  const Printed printed =
      invoke({"validate", scratch.write("a.toml", with_ordered_regiments(100, "R"))});
  EXPECT_EQ(printed.status, 2);
  EXPECT_THAT(printed.err, HasSubstr(R"("R99" is not known; did you mean "r99"?)"));
  EXPECT_THAT(printed.err, HasSubstr("and more, which are not shown"));
}

}  // namespace
}  // namespace phalanx::cli::test
