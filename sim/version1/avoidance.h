#pragma once

#include <span>

#include "sim/grid/grid.h"

namespace phalanx::sim::version1 {

// Bends a unit's aim to one side of the bodies that it would otherwise run into within the next
// moments. `velocities` are those of all units, by slot, from before this tick's steering.
Vec2 steer_around(Slot unit, Vec2 aim, std::int32_t speed_subcm_per_tick, const Scenario& scenario,
                  const Grid& grid, const Units& units, std::span<const Vec2> velocities);

}  // namespace phalanx::sim::version1
