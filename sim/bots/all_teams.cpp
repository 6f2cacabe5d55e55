#include "sim/bots/all_teams.h"

namespace phalanx::bots {

sim::TickInput input_of_bots(const sim::World& world, const Options& options) {
  sim::TickInput input{.tick = world.tick() + 1};
  for (std::size_t index = 0; index < world.scenario().teams.size(); ++index) {
    const auto team = static_cast<sim::TeamId>(index);
    for (sim::Order& order : choose_orders(world, team, options)) {
      sim::TeamOrder given{team, std::move(order)};
      if (world.check_order(given)) input.orders.push_back(std::move(given));
    }
  }
  return input;
}

}  // namespace phalanx::bots
