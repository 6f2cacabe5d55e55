#pragma once

#include "sim/world.h"

namespace phalanx::match {

// Whether the unit lives, and the team's frames would show it under fog. It adds the number of
// units that it had to look at to `units_examined`.
bool sees_unit(const sim::World& world, sim::TeamId team, sim::Uid uid,
               std::size_t& units_examined);

}  // namespace phalanx::match
