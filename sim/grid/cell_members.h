#pragma once

#include <vector>

#include "sim/math/vec2.h"
#include "sim/rules/ids.h"

namespace phalanx::sim {

// One occupied cell of the physics grid, as the grid hash sees it.
struct CellMembers {
  Vec2 cell;
  std::vector<Uid> uids;

  friend bool operator==(const CellMembers&, const CellMembers&) = default;
};

}  // namespace phalanx::sim
