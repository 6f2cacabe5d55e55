#include "sim/navigation/path_planning.h"

#include <algorithm>
#include <cstdlib>

namespace phalanx::sim {
namespace {

constexpr std::int64_t kWorkOfAPath = 40;
constexpr std::int64_t kWorkOfAStation = 1;
constexpr std::int64_t kFollowersPerWork = 2;
constexpr Range kBandStretchSubcm{bounds::cm(200), bounds::cm(600)};

// How wide the followers stand, across the way that they set off.
std::int32_t half_width_of(const PathJob& job, Vec2 toward) {
  if (job.key.exact) return 0;
  const Vec2 left = left_of(direction_of(toward - job.from));
  std::int32_t half_width = job.half_width_subcm;
  for (const Vec2 position : job.followers)
    half_width = std::max(half_width, std::abs(extent_along(position - job.from, left)));
  return std::min(half_width, bounds::kHalfWidthSubcm.max);
}

// A wide body of troops does not swerve to gain less than this.
std::int32_t spare_for(std::int32_t half_width_subcm) { return bounds::cm(10) + half_width_subcm; }

bool straight_way_will_do(const PathJob& job, std::int32_t half_width, const Blockers& blockers) {
  const Walker walker = job.key.walker;
  const Terrain& terrain = blockers.terrain();
  const std::int64_t least_possible =
      std::int64_t{length(job.key.goal - job.from)} *
      std::min(kMilli, terrain.tiles.least_cost_milli(walker.layers)) / kMilli;
  return cost_of_line(job.from, job.key.goal, walker.layers, terrain) <=
             least_possible + spare_for(half_width) &&
         blockers.is_clear(job.from, job.key.goal,
                           Probe::of(walker).past_islands(Path::island_subcm(half_width)));
}

void lay_stations(std::span<const Vec2> corners, PlannedPath& path) {
  const std::int32_t stretch =
      path.half_width_subcm == 0
          ? kLongestStretchSubcm
          : std::clamp(path.half_width_subcm / 3, kBandStretchSubcm.min, kBandStretchSubcm.max);
  path.stations.assign({corners.front()});
  for (const Vec2 corner : corners.subspan(1)) {
    const Vec2 from = path.stations.back();
    const std::int32_t parts = (length(corner - from) + stretch - 1) / stretch;
    for (std::int32_t part = 1; part <= parts; ++part) {
      if (std::ssize(path.stations) == bounds::kMaxStationsPerPath) {
        path.ending = PathEnding::kCutShort;
        return;
      }
      path.stations.push_back(bounds::kWorld.nearest_to(from + scale(corner - from, part, parts)));
    }
  }
}

}  // namespace

PlannedPath plan_path(const PathJob& job, PathSearch& search, const Blockers& blockers) {
  const PathKey& key = job.key;
  PlannedPath path{.half_width_subcm = half_width_of(job, key.goal)};
  FoundWay way{.corners = {job.from, key.goal}, .reaches_goal = true};
  if (!straight_way_will_do(job, path.half_width_subcm, blockers)) {
    way = search.find({key.walker, job.from, key.goal,
                       key.breaches ? std::optional(key.alliance) : std::nullopt});
    const Probe probe =
        Probe::of(key.walker).past_islands(Path::island_subcm(path.half_width_subcm));
    cut_corners(way.corners, probe, spare_for(path.half_width_subcm), blockers);
    if (way.corners.size() > 1)
      path.half_width_subcm = std::max(path.half_width_subcm, half_width_of(job, way.corners[1]));
  }
  path.ending = way.reaches_goal ? PathEnding::kAtGoal : PathEnding::kAsNearAsCanBe;
  path.crosses_walls = way.crosses_walls;
  lay_stations(way.corners, path);
  path.work = kWorkOfAPath + way.work + kWorkOfAStation * std::ssize(path.stations) +
              std::ssize(job.followers) / kFollowersPerWork;
  return path;
}

}  // namespace phalanx::sim
