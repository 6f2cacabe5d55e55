#include "sim/navigation/taut_line.h"

#include <algorithm>

namespace phalanx::sim {

std::vector<Vec2> pull_taut(Vec2 from, std::span<const Portal> portals, Vec2 to) {
  // One side of the funnel that opens from the last corner.
  struct Side {
    Vec2 point;
    std::size_t portal = 0;
  };
  std::vector<Vec2> corners{from};
  Side left{from};
  Side right{from};
  for (std::size_t index = 0; index <= portals.size(); ++index) {
    const Portal portal = index < portals.size() ? portals[index] : Portal{to, to};
    const Vec2 apex = corners.back();
    // Narrows `own` to the point, unless that crosses the other side, which is then a corner.
    const auto narrow = [&](Side& own, const Side& other, Vec2 point, std::int64_t inward) {
      if (inward * cross(own.point - apex, point - apex) < 0) return true;
      const bool crosses = own.point != apex && other.point != apex &&
                           inward * cross(other.point - apex, point - apex) > 0;
      if (!crosses) own = {point, index};
      return !crosses;
    };
    std::optional<Side> corner;
    if (!narrow(right, left, portal.right, 1)) {
      corner = left;
    } else if (!narrow(left, right, portal.left, -1)) {
      corner = right;
    }
    if (!corner) continue;
    corners.push_back(corner->point);
    left = right = *corner;
    index = corner->portal;
  }
  if (corners.back() != to) corners.push_back(to);
  return corners;
}

std::int64_t cost_of_line(Vec2 from, Vec2 to, std::int32_t layers, const Terrain& terrain) {
  constexpr std::int32_t kSampleSubcm = bounds::cm(200);
  constexpr std::int32_t kMostSamples = 32;
  const std::int32_t distance = length(to - from);
  const bool has_patches = terrain.patches.any_near(Rect::spanning(from, to));
  if (!has_patches && terrain.tiles.empty()) return distance;
  const std::int32_t samples = std::min(distance / kSampleSubcm + 1, kMostSamples);
  std::int64_t sum_milli = 0;
  for (std::int32_t sample = 0; sample < samples; ++sample) {
    const Vec2 point = from + scale(to - from, 2 * sample + 1, 2 * samples);
    sum_milli += has_patches ? terrain.cost_milli_at(point, layers)
                             : terrain.tiles.cost_milli_at(point, layers);
  }
  return distance * sum_milli / (samples * kMilli);
}

void cut_corners(std::vector<Vec2>& corners, const Probe& probe, std::int32_t spare_subcm,
                 const Blockers& blockers) {
  // So that the work grows with the path, and not with its square.
  constexpr std::size_t kMostCutAtOnce = 8;
  constexpr int kMostMisses = 2;
  const auto cost_between = [&](std::size_t first, std::size_t last) {
    return cost_of_line(corners[first], corners[last], probe.layers, blockers.terrain());
  };
  std::vector<std::int64_t> cost_up_to{0};
  for (std::size_t index = 1; index < corners.size(); ++index)
    cost_up_to.push_back(cost_up_to.back() + cost_between(index - 1, index));

  std::vector<Vec2> kept{corners.front()};
  for (std::size_t first = 0; first + 1 < corners.size();) {
    std::size_t reached = first + 1;
    const std::size_t end = std::min(corners.size(), first + kMostCutAtOnce);
    int misses = 0;
    for (std::size_t last = first + 2; last < end && misses < kMostMisses; ++last) {
      if (blockers.is_clear(corners[first], corners[last], probe) &&
          cost_between(first, last) <= cost_up_to[last] - cost_up_to[first] + spare_subcm) {
        reached = last;
      } else {
        ++misses;
      }
    }
    kept.push_back(corners[reached]);
    first = reached;
  }
  corners = std::move(kept);
}

}  // namespace phalanx::sim
