#include "sim/sight/trajectory.h"

#include <algorithm>
#include <cstdlib>

namespace phalanx::sim {
namespace {

// A share counts from 0 at a way's start to this at its end.
constexpr std::int32_t kWholeWay = 1 << 24;
constexpr Range kHillStrideSubcm{bounds::cm(100), bounds::cm(300)};
// A body sees and shoots this far into a tall growth that it can walk in, or out of it.
constexpr std::int32_t kThicketSubcm = bounds::cm(800);

Vec2 point_at_share(const Trajectory& way, std::int32_t share) {
  return way.from + scale(way.to - way.from, share, kWholeWay);
}

bool is_under(const Elevation& hills, const Trajectory& way, std::int32_t share,
              std::int32_t above_ground_subcm) {
  return way.height_subcm_at(share, kWholeWay) <
         hills.height_subcm_at(point_at_share(way, share)) + above_ground_subcm;
}

// Hills are felt for where the way crosses the lines of a lattice that is fixed in the world.
std::optional<std::int32_t> share_at_first_hill(const Elevation& hills, const Trajectory& way) {
  const Vec2 offset = way.to - way.from;
  if (hills.is_flat() || offset == Vec2{}) return std::nullopt;
  const auto axis = std::abs(offset.x) >= std::abs(offset.y) ? &Vec2::x : &Vec2::y;
  const std::int32_t run = std::abs(offset.*axis);
  const std::int32_t start = offset.*axis > 0 ? way.from.*axis : -(way.from.*axis);
  const std::int32_t stride =
      std::clamp(hills.pixel_subcm(), kHillStrideSubcm.min, kHillStrideSubcm.max);
  const std::int64_t first = (floor_divide(start, stride) + 1) * stride - start;
  const std::int64_t step = std::int64_t{stride} * kWholeWay / run;
  for (std::int64_t share = first * kWholeWay / run; share <= kWholeWay; share += step) {
    if (is_under(hills, way, static_cast<std::int32_t>(share), 0)) return share;
  }
  return std::nullopt;
}

// The shares between which the way lies in the area. The first is the greater if it never does.
Range shares_within(const Rect& area, const Trajectory& way) {
  Range within{0, kWholeWay};
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const std::int64_t run = way.to.*axis - way.from.*axis;
    const std::int64_t low = area.min.*axis - way.from.*axis;
    const std::int64_t high = area.max.*axis - way.from.*axis;
    if (run == 0 && (low > 0 || high < 0)) return {1, 0};
    if (run == 0) continue;
    const auto share_of = [&](std::int64_t distance) {
      return static_cast<std::int32_t>(
          std::clamp<std::int64_t>(distance * kWholeWay / run, -1, kWholeWay + 1));
    };
    within = {std::max(within.min, share_of(run > 0 ? low : high)),
              std::min(within.max, share_of(run > 0 ? high : low))};
  }
  return within;
}

std::int32_t share_out_of_thicket(const Trajectory& way) {
  const std::int32_t left = std::max(0, kThicketSubcm - way.flown_subcm);
  const std::int32_t whole = length(way.to - way.from);
  return left < whole ? scale(kWholeWay, left, whole) : kWholeWay + 1;
}

}  // namespace

std::optional<Vec2> where_ground_stops(const TileMap& tiles, const Trajectory& way,
                                       std::int32_t layers, std::int32_t margin_subcm) {
  if (tiles.empty()) return std::nullopt;
  std::optional<std::int32_t> first = share_at_first_hill(tiles.elevation(), way);
  tiles.for_each_tall_tile(way.from, way.to, margin_subcm,
                           [&](const Rect& area, const Ground& ground) {
                             Range within = shares_within(area.grown(margin_subcm), way);
                             if ((ground.blocked_layers & layers) == 0)
                               within.min = std::max(within.min, share_out_of_thicket(way));
                             if (within.min > within.max) return;
                             // A trajectory is concave, so over a tile it is lowest where it enters
                             // or leaves.
                             for (const std::int32_t share : {within.min, within.max}) {
                               if ((!first || share < *first) &&
                                   is_under(tiles.elevation(), way, share, ground.height_subcm)) {
                                 first = share;
                               }
                             }
                           });
  return first ? std::optional(point_at_share(way, *first)) : std::nullopt;
}

}  // namespace phalanx::sim
