#include <gmock/gmock.h>

#include <map>

#include "sim/world.h"
#include "tests/config/loading.h"

namespace phalanx::config::test {
namespace {

sim::Scenario shipped(const std::string& name) {
  return scenario_of(load_scenario("config/scenarios/" + name + ".toml"));
}

int units_at_start(const sim::Scenario& scenario) {
  int units = 0;
  for (const sim::Regiment& regiment : scenario.regiments)
    units += regiment.size_x * regiment.size_y;
  return units;
}

// A battle played to its end with no player, and who did what in it.
struct Chronicle {
  explicit Chronicle(sim::Scenario scenario)
      : world(sim::World::create(std::move(scenario)).value()) {
    while (!world.outcome().finished()) {
      world.step();
      for (const sim::Event& event : world.events()) note(event);
    }
  }

  void note(const sim::Event& event) {
    const auto name_of = [&](sim::TypeId type) { return world.scenario().type(type).name; };
    if (event.kind == sim::EventKind::kHit && raw(event.source) != 0) {
      ++hits[{name_of(event.source_type), name_of(event.unit_type)}];
    } else if (event.kind == sim::EventKind::kObstacleHit) {
      ++hits[{name_of(event.source_type), "gate"}];
    } else if (event.kind == sim::EventKind::kDeath) {
      ++deaths[name_of(event.unit_type)];
    } else if (event.kind == sim::EventKind::kObstacleDestroyed) {
      ++deaths["gate"];
    }
  }

  sim::World world;
  std::map<std::pair<std::string, std::string>, int> hits;  // by attacker and victim
  std::map<std::string, int> deaths;
};

TEST(ShippedScenarios, AllLoadWithoutAWarningAndShareTheirTypes) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("config/scenarios")) {
    if (entry.path().extension() != ".toml") continue;
    const LoadResult loaded = load_scenario(entry.path());
    const bool is_a_game_of_its_own = !scenario_of(loaded).lua.empty();
    EXPECT_EQ(scenario_of(loaded).types != shipped("siege").types, is_a_game_of_its_own)
        << entry.path();
    EXPECT_EQ(scenario_of(loaded).rules_version, 2) << entry.path();
    EXPECT_TRUE(loaded->warnings.empty()) << entry.path();
    ++count;
  }
  EXPECT_GE(count, 6);
}

TEST(ShippedScenarios, TheSharedTypesAreTheReleasesAndStillLoadAsVersion1) {
  const LoadOptions one_unit{{"regiments[0]={team='red', type='footman', at_cm=[0, 0]}"}};
  const sim::Scenario today =
      scenario_of(load_scenario("config/scenarios/shared/unit_types.toml", one_unit));
  EXPECT_EQ(today.rules_version, 1);
  EXPECT_EQ(today, scenario_of(load_scenario(
                       "tests/fixtures/frozen/v1/scenarios/shared/unit_types.toml", one_unit)));
}

TEST(ShippedScenarios, HaveTheSizesInTheirNames) {
  EXPECT_EQ(units_at_start(shipped("skirmish_1k")), 1'000);
  EXPECT_EQ(units_at_start(shipped("battle_10k")), 10'000);
  EXPECT_EQ(units_at_start(shipped("clash_100k")), 100'000);
}

TEST(ShippedScenarios, TheEmbeddedOneIsTheDemosFileAndTakesOverrides) {
  EXPECT_EQ(scenario_of(load_embedded_scenario()), shipped("battle_10k"));
  EXPECT_EQ(scenario_of(load_embedded_scenario({{"seed=5"}})).seed, 5U);
}

TEST(ShippedScenarios, NumbersWinTheSkirmish) {
  const Chronicle battle(shipped("skirmish_1k"));
  EXPECT_EQ(battle.world.outcome().ending, sim::Ending::kAnnihilation);
  EXPECT_EQ(battle.world.winner_name(), "red");
}

TEST(ShippedScenarios, RedsCavalryWinsTheFieldBattleByReachingTheArchers) {
  Chronicle battle(shipped("field_battle"));
  EXPECT_EQ(battle.world.outcome().ending, sim::Ending::kAnnihilation);
  EXPECT_EQ(battle.world.winner_name(), "red");
  EXPECT_GT((battle.hits[{"cavalry", "archer"}]), 50);
  EXPECT_GT((battle.hits[{"archer", "footman"}]), 100);

  sim::Scenario on_foot = shipped("field_battle");
  on_foot.regiments.at(2).size_x = on_foot.regiments.at(2).size_y = 1;
  EXPECT_EQ(Chronicle(on_foot).world.winner_name(), "blue");
}

TEST(ShippedScenarios, RamsBreakTheGateAndRedTakesTheCourtyard) {
  Chronicle siege(shipped("siege"));
  EXPECT_GE((siege.hits[{"ram", "gate"}]), 5);
  EXPECT_EQ(siege.deaths["gate"], 1);
  EXPECT_EQ(siege.world.outcome().ending, sim::Ending::kHeldArea);
  EXPECT_EQ(siege.world.winner_name(), "red");
}

TEST(ShippedScenarios, TheCastleHoldsIfItsGateDoes) {
  sim::Scenario iron_gate = shipped("siege");
  iron_gate.obstacles.at(0).health_milli = sim::bounds::kHealthMilli.max;
  iron_gate.time_limit_ticks = 90 * iron_gate.tick_rate_hz;
  const Chronicle siege(iron_gate);
  EXPECT_EQ(siege.world.winner_name(), "blue");
  const sim::Units& units = siege.world.state().units;
  const sim::Rect within_walls{{0, sim::bounds::cm(-3000)},
                               {sim::bounds::cm(6000), sim::bounds::cm(3000)}};
  for (const sim::Slot unit : siege.world.units_in(within_walls)) {
    EXPECT_EQ(siege.world.scenario().team(units.team_of(unit)).name, "blue");
  }
}

TEST(ShippedScenarios, SixGiantsOutlastEveryWaveOfTheHordeWhereTwoWouldFall) {
  Chronicle battle(shipped("horde"));
  EXPECT_EQ(battle.world.outcome().ending, sim::Ending::kAnnihilation);
  EXPECT_EQ(battle.world.winner_name(), "blue");
  EXPECT_EQ(battle.deaths["ghoul"], 3'000);

  sim::Scenario two_giants = shipped("horde");
  two_giants.regiments.at(0).size_y = 1;
  EXPECT_EQ(Chronicle(two_giants).world.winner_name(), "red");
}

}  // namespace
}  // namespace phalanx::config::test
