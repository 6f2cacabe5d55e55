#pragma once

#include "sim/world.h"

namespace phalanx::match {

// Whether the unit lives, and the team's frames would show it under fog.
bool sees_unit(const sim::World& world, sim::TeamId team, sim::Uid uid);

}  // namespace phalanx::match
