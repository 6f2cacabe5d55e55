#include "tests/sim/bots/bench/contest.h"

#include <stdexcept>

#include "config/scenario_loader.h"

namespace phalanx::bots {
namespace {

bool wins_battle(const sim::Scenario& scenario, sim::TeamId side, const Options& options) {
  sim::World world = sim::World::create(scenario).value();
  const Options yardstick{.plays_as_in_version_1 = true};
  while (!world.outcome().finished()) {
    sim::TickInput input{.tick = world.tick() + 1};
    for (const sim::TeamId team : {sim::TeamId{0}, sim::TeamId{1}}) {
      for (sim::Order& order : choose_orders(world, team, team == side ? options : yardstick))
        input.orders.push_back({team, std::move(order)});
    }
    world.step(input);
  }
  return world.outcome().winner == scenario.alliance_of(side);
}

}  // namespace

int wins_against_version_1(sim::TeamId side, const Options& options, int battles) {
  config::LoadResult loaded = config::load_scenario("tests/sim/bots/bench/mirrored_armies.toml");
  if (!loaded) throw std::runtime_error(to_string(loaded.error()));
  int wins = 0;
  for (int seed = 1; seed <= battles; ++seed) {
    loaded->scenario.seed = seed;
    wins += wins_battle(loaded->scenario, side, options) ? 1 : 0;
  }
  return wins;
}

}  // namespace phalanx::bots
