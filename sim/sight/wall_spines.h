#pragma once

#include <cstdint>
#include <vector>

#include "sim/terrain/obstacle_map.h"

namespace phalanx::sim {

// Lines that run inside walls made of many small pieces, each as a barrier of no thickness. A few
// of them hide what all those pieces hide, so a wall's cost does not grow with its pieces.
std::vector<Barrier> spines_of(const ObstacleMap& obstacles);

}  // namespace phalanx::sim
