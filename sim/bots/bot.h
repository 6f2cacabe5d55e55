#pragma once

#include <cstddef>
#include <vector>

#include "sim/world.h"

namespace phalanx::bots {

inline constexpr std::size_t kMaxOrdersPerCall = 64;

// The built-in bot's orders for `team` in the world as it is. It keeps no state, so it can take
// over a seat at any moment. Call it after every step: it thinks about once a second, and on other
// ticks returns nothing at once.
std::vector<sim::Order> choose_orders(const sim::World& world, sim::TeamId team);

}  // namespace phalanx::bots
