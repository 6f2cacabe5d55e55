// The bot in the two shipped games. scripts/checks/games plays them whole.
#include <gmock/gmock.h>

#include <map>

#include "tests/sim/bots/scenes.h"

namespace phalanx::bots::test {
namespace {

using Tally = std::map<std::string, int>;

// Counts what was spawned, cast and researched by its name, and routs.
Tally play_both_seats(sim::World& world, int last_tick) {
  const sim::Scenario& scenario = world.scenario();
  Tally tally;
  while (!world.outcome().finished() && raw(world.tick()) < last_tick) {
    play(world, {kRed, kBlue}, raw(world.tick()) + 1);
    for (const sim::Event& event : world.events()) {
      if (event.kind == sim::EventKind::kSpawn) ++tally[scenario.type(event.unit_type).name];
      if (event.kind == sim::EventKind::kCast) ++tally[scenario.abilities[event.object].name];
      if (event.kind == sim::EventKind::kUpgrade) ++tally["upgrades"];
      if (event.kind == sim::EventKind::kRout) ++tally["routs"];
    }
    for (const sim::Refusal& refusal : world.game().refusals())
      EXPECT_THAT(refusal.reason, testing::Not(testing::HasSubstr("it costs")));
  }
  return tally;
}

TEST(BotInGames, GathersTrainsBuildsAndCastsInTheOutpost) {
  sim::World world = world_in_file("config/scenarios/outpost.toml",
                                   {"resources.gold.start=2000", "resources.wood.start=2000"});
  Tally tally = play_both_seats(world, 130 * 30);
  EXPECT_FALSE(world.outcome().finished());
  for (const char* name : {"worker", "soldier", "archer", "tower", "brute", "fireball", "upgrades"})
    EXPECT_GT(tally[name], 0) << name;
  for (const sim::ResourceId resource : {sim::ResourceId{0}, sim::ResourceId{1}})
    EXPECT_GT(world.game().income_milli_per_s(kRed, resource), 15'000);
}

TEST(BotInGames, FightsARidgeOfAFewFilesToARout) {
  sim::Scenario scenario = scenario_of(config::load_scenario("config/scenarios/ridge.toml"));
  for (sim::Regiment& regiment : scenario.regiments) regiment.size_y = (regiment.size_y + 19) / 20;
  sim::World world = sim::World::create(scenario).value();
  Tally tally = play_both_seats(world, sim::bounds::kTick.max);
  EXPECT_THAT(world.game().end_reason(), testing::HasSubstr("army is routed"));
  for (const char* name : {"lock_shields", "war_cry", "spur", "routs"})
    EXPECT_GT(tally[name], 0) << name;
}

}  // namespace
}  // namespace phalanx::bots::test
