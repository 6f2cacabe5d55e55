#pragma once

#include <cstdint>
#include <vector>

#include "sim/grid/cell_members.h"
#include "sim/grid/grid.h"

namespace phalanx::sim {

// A wrapping sum of one digest a cell: its x, its y, then its UIDs in rising order.
std::uint64_t hash_grid(const Grid& grid, Workers& workers);
std::uint64_t hash_cells(const Grid& grid, const Rect& cells);

// By y, then x.
std::vector<CellMembers> list_cells(const Grid& grid, const Rect& cells);

}  // namespace phalanx::sim
