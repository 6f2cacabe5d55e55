#include <gmock/gmock.h>

#include "tests/config/loading.h"

namespace phalanx::config::test {
namespace {

using sim::bounds::cm;

TEST(Overrides, ReplaceAKeyOrAddOneWithItsTablesAndTheLastWins) {
  const sim::Scenario scenario = scenario_of(smallest_with(
      {"types.footman.radius_cm=50", "types.footman.weapon.damage = 2.5", "seed=1", "seed=7"}));
  EXPECT_EQ(scenario.types[0].radius_subcm, cm(50));
  EXPECT_EQ(scenario.types[0].weapon.value().damage_milli, 2'500);
  EXPECT_EQ(scenario.seed, 7U);
}

TEST(Overrides, ReachIntoListsByIndexOrByName) {
  const sim::Scenario scenario = scenario_of(smallest_with(
      {"regiments[0].name=van", "regiments.0.at_cm[1]=-5", "regiments.van.size=[3,4]"}));
  EXPECT_EQ(scenario.regiments[0].at_subcm, (sim::Vec2{0, cm(-5)}));
  EXPECT_EQ(scenario.regiments[0].size_y, 4);
}

TEST(Overrides, AppendOnePastTheEndOfAListEvenAnAbsentOne) {
  const sim::Scenario scenario =
      scenario_of(smallest_with({"regiments[1]={team='blue', type='footman', at_cm=[500, 0]}",
                                 "obstacles[0].radius_cm=30", "obstacles[0].at_cm=[0, 900]"}));
  EXPECT_EQ(scenario.teams.at(1).name, "blue");
  EXPECT_EQ(scenario.obstacles.at(0).shape.radius_subcm, cm(30));
}

TEST(Overrides, TextNeedsNoQuotes) {
  for (const std::string name : {"the ford", "1066", "true", "it's", "a=b # c", "C:\\ford"}) {
    EXPECT_EQ(scenario_of(smallest_with({"name=" + name})).name, name);
  }
  EXPECT_EQ(scenario_of(smallest_with({"name=\"quoted\""})).name, "quoted");
  EXPECT_EQ(scenario_of(smallest_with({"types.\"war.dog\".radius_cm=9"})).types.at(1).name,
            "war.dog");
}

TEST(Overrides, AreCheckedLikeTheFileAndNamedInErrors) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"grid.block_cell=4", "grid.block_cell: unknown key; did you mean \"block_cells\"?"},
      {"seed=many", "seed: expected a number, found the text \"many\""},
      {"tick_rate_hz=nan", "tick_rate_hz: expected a finite number"},
      {"seed", "expected KEY=VALUE"},
      {"=1", "expected KEY=VALUE"},
      {"grid..block_cells=4", "expected KEY=VALUE"},
      {"regiments[3].size=[1,1]", "regiments[3].size: there is no item \"3\": the list has 1"},
      {"regiments[0].size=[1,", "regiments[0].size: not valid TOML"},
      {"regiments[0].team.x=1", "regiments[0].team.x: a single value has no part \"x\""},
  };
  for (const auto& [assignment, cause] : cases) {
    const std::string source = "--set " + assignment + ": ";
    EXPECT_THAT(errors_of(smallest_with({assignment})), testing::StartsWith(source + cause));
  }
}

}  // namespace
}  // namespace phalanx::config::test
