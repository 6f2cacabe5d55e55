#pragma once

#include <vector>

#include "sim/grid/grid.h"

namespace phalanx::sim {

// The units whose centres lie in the area, in UID order.
std::vector<Slot> units_centred_in(const Rect& area_subcm, const Grid& grid, const Units& units);

// The team's living units that the selection names, in UID order.
std::vector<Slot> select_units(const Selection& selection, TeamId team, const Grid& grid,
                               const State& state);

}  // namespace phalanx::sim
