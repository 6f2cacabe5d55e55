#pragma once

#include <span>
#include <vector>

#include "sim/navigation/path.h"
#include "sim/navigation/path_search.h"

namespace phalanx::sim {

// One search, for those who stand together and want the same.
struct PathJob {
  PathKey key;
  Vec2 from;
  std::vector<Vec2> followers;        // where they stand; the band is made as wide as they are
  std::int32_t half_width_subcm = 0;  // at least
};

struct PlannedPath {
  std::vector<Vec2> stations;
  std::int32_t half_width_subcm = 0;
  PathEnding ending = PathEnding::kAtGoal;
  bool crosses_walls = false;
  std::int64_t work = 0;  // in regions searched, or what takes as long
};

PlannedPath plan_path(const PathJob& job, PathSearch& search, const Blockers& blockers);

}  // namespace phalanx::sim
