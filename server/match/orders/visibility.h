#pragma once

#include "sim/world.h"

namespace phalanx::match {

// Whether the order aims at a unit or a regiment, which under fog must be in sight.
bool needs_sight(const sim::Order& order);

// Whether the team's frames would show, under fog, the unit that an order aims at or any of the
// regiment. It adds the number of units that it had to look at to `units_examined`.
bool sees_target(const sim::World& world, const sim::TeamOrder& order, std::size_t& units_examined);

}  // namespace phalanx::match
