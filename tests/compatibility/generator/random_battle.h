#pragma once

#include <cstdint>

#include "sim/world.h"

// Small battles that mix every mechanic, with random orders and extreme values. A new mechanic is
// drawn in the file of the rules version that brings it, from dice of its own, so that a seed keeps
// its battle under the older versions.
namespace phalanx::generator {

inline constexpr sim::Tick kBattleTicks{200};

// It passes sim::validate.
sim::Scenario random_scenario(std::uint64_t seed, std::int32_t rules_version);

// The same with over 2,000 units, which is what it takes for threads to share a pass.
sim::Scenario crowded(sim::Scenario scenario);

// The players' orders for the next tick of a random scenario. They are well formed, but the world
// refuses some.
sim::TickInput random_input(const sim::World& world);

}  // namespace phalanx::generator
