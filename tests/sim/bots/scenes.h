#pragma once

#include <gtest/gtest.h>

#include "sim/bots/bot.h"
#include "tests/config/loading.h"

namespace phalanx::bots::test {

using config::test::scenario_of;
using sim::OrderKind;
using sim::bounds::cm;

inline constexpr sim::TeamId kRed{0};
inline constexpr sim::TeamId kBlue{1};

inline std::string regiment(const std::string& team, const std::string& type, int x_cm, int y_cm,
                            const std::string& size = "[4, 10]") {
  return "[[regiments]]\nteam = '" + team + "'\ntype = '" + type + "'\nat_cm = [" +
         std::to_string(x_cm) + ", " + std::to_string(y_cm) + "]\nsize = " + size + "\n";
}

inline sim::World world_in_file(const std::string& path,
                                const std::vector<std::string>& overrides = {}) {
  return sim::World::create(scenario_of(config::load_scenario(path, {overrides}))).value();
}

// Plays to the end or to that tick, and fails on any order that the daemon would refuse.
inline void play(sim::World& world, const std::vector<sim::TeamId>& bot_teams,
                 int last_tick = sim::bounds::kTick.max, const Options& options = {}) {
  while (!world.outcome().finished() && raw(world.tick()) < last_tick) {
    sim::TickInput input{world.tick() + 1, {}};
    for (const sim::TeamId team : bot_teams) {
      for (const sim::Order& order : choose_orders(world, team, options)) {
        input.orders.push_back({team, order});
        const auto allowed = world.check_order(input.orders.back());
        ASSERT_TRUE(allowed) << allowed.error();
      }
    }
    world.step(input);
  }
}

inline sim::Order order_for(const sim::World& world, sim::TeamId team, int regiment_id,
                            const Options& options = {}) {
  for (const sim::Order& order : choose_orders(world, team, options)) {
    if (raw(order.units.regiment) == regiment_id) return order;
  }
  throw std::runtime_error("that regiment got no order");
}

inline const std::string kGateInAWall = R"(
[[obstacles]]
at_cm = [0, 0]
size_cm = [100, 600]
health = 2000
owner = "blue"
[[obstacles]]
at_cm = [0, 2300]
size_cm = [100, 4000]
)";

}  // namespace phalanx::bots::test
