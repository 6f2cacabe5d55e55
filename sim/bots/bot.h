#pragma once

#include <cstddef>
#include <vector>

#include "sim/world.h"

namespace phalanx::bots {

inline constexpr std::size_t kMaxOrdersPerCall = 64;

struct Options {
  // Otherwise it knows only the scenario, and what its alliance sees.
  bool sees_through_fog = false;
  // Rules version 1 always has that version's bot, which sees through fog. Under later rules it
  // is a yardstick.
  bool plays_as_in_version_1 = false;
};

// The built-in bot's orders for `team` in the world as it is. It keeps no state, so it can take
// over a seat at any moment. Call it after every step: it thinks about once a second, and on other
// ticks returns nothing at once.
std::vector<sim::Order> choose_orders(const sim::World& world, sim::TeamId team,
                                      const Options& options = {});

}  // namespace phalanx::bots
