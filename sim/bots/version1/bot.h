#pragma once

#include <vector>

#include "sim/world.h"

// The bot of rules version 1. Users compare the hashes of its battles, so its orders are frozen.
namespace phalanx::bots::version1 {

std::vector<sim::Order> think(const sim::World& world, sim::TeamId team);

}  // namespace phalanx::bots::version1
