#include "sim/terrain/tile_map.h"

#include <algorithm>
#include <bit>

namespace phalanx::sim {
namespace {

std::int32_t cost_milli_of(const Ground& ground, std::int32_t layers) {
  std::int32_t cost_milli = 0;
  for (auto bits = static_cast<std::uint32_t>(layers); bits != 0; bits &= bits - 1) {
    const auto layer = static_cast<std::size_t>(std::countr_zero(bits));
    if (layer < ground.cost_milli.size())
      cost_milli = std::max(cost_milli, ground.cost_milli[layer]);
  }
  return cost_milli > 0 ? cost_milli : kMilli;
}

}  // namespace

TileMap::TileMap(const std::optional<Map>& map) {
  if (!map) return;
  elevation_ = Elevation(*map);
  origin_ = map->origin_subcm;
  tile_subcm_ = bounds::cm(map->tile_cm);
  tiles_ = {{}, {map->size_x - 1, map->size_y - 1}};
  grounds_ = map->grounds;
  codes_ = map->tiles;
  if (!elevation_.is_flat()) mark_cliffs(map->max_slope_q16);
  summarise();
}

// A tile's slope is that of the plane which best fits its four corners.
void TileMap::mark_cliffs(std::int32_t max_slope_q16) {
  const Vec2 steepest = direction_at(max_slope_q16);
  const std::int64_t most_rise = std::int64_t{tile_subcm_} * steepest.y / steepest.x;
  const auto corners_of_row = [&](std::int32_t row, std::vector<std::int64_t>& heights) {
    heights.resize(tiles_.max.x + 2);
    for (std::int32_t column = 0; column < std::ssize(heights); ++column)
      heights[column] = elevation_.height_subcm_at(area_of({column, row}).min);
  };
  std::vector<std::int64_t> low;
  std::vector<std::int64_t> high;
  corners_of_row(0, low);
  std::uint8_t* code = codes_.data();
  for (std::int32_t row = 0; row <= tiles_.max.y; ++row, std::swap(low, high)) {
    corners_of_row(row + 1, high);
    for (std::int32_t x = 0; x <= tiles_.max.x; ++x, ++code) {
      const std::int64_t rise_x = (low[x + 1] - low[x] + high[x + 1] - high[x]) / 2;
      const std::int64_t rise_y = (high[x] - low[x] + high[x + 1] - low[x + 1]) / 2;
      if (square(rise_x) + square(rise_y) > square(most_rise)) *code |= kCliffCode;
    }
  }
}

void TileMap::summarise() {
  stops_.resize(2 * kCliffCode);
  tile_counts_.resize(stops_.size());
  for (std::size_t ground = 0; ground < grounds_.size(); ++ground) {
    stops_[ground] =
        grounds_[ground].blocked_layers | (grounds_[ground].height_subcm > 0 ? kTallBit : 0);
    stops_[ground | kCliffCode] = stops_[ground] | kCliffBit;
  }
  zones_x_ = (tiles_.max.x >> kZoneShift) + 1;
  zones_.resize(std::size_t{1} * zones_x_ * ((tiles_.max.y >> kZoneShift) + 1));
  zone_grounds_.resize(zones_.size());
  for (Vec2 tile; tile.y <= tiles_.max.y; ++tile.y) {
    for (tile.x = 0; tile.x <= tiles_.max.x; ++tile.x) {
      const std::uint8_t code = code_of(tile);
      const std::int32_t zone = (tile.y >> kZoneShift) * zones_x_ + (tile.x >> kZoneShift);
      zones_[zone] |= stops_[code];
      zone_grounds_[zone] |= std::uint64_t{1} << (code & kGroundBits);
      ++tile_counts_[code];
    }
  }
}

// Until visit(number) returns false.
template <class Visit>
void TileMap::for_each_zone(const Rect& span, const Visit& visit) const {
  const Vec2 first = tiles_.nearest_to(span.min);
  const Vec2 last = tiles_.nearest_to(span.max);
  for (std::int32_t y = first.y >> kZoneShift; y <= last.y >> kZoneShift; ++y) {
    for (std::int32_t x = first.x >> kZoneShift; x <= last.x >> kZoneShift; ++x) {
      if (!visit(y * zones_x_ + x)) return;
    }
  }
}

bool TileMap::any_zone_has(const Rect& area, std::int32_t bits) const {
  const Rect span{tile_at(area.min), tile_at(area.max)};
  if ((bits & kEdgeBit) != 0 && (!tiles_.contains(span.min) || !tiles_.contains(span.max)))
    return true;
  std::int32_t found = 0;
  for_each_zone(span, [&](std::int32_t zone) {
    found |= zones_[zone];
    return (found & bits) == 0;
  });
  return (found & bits) != 0;
}

bool TileMap::has_one_ground(const Rect& area) const {
  if (empty()) return true;
  std::uint64_t grounds = 0;
  for_each_zone({tile_at(area.min), tile_at(area.max)}, [&](std::int32_t zone) {
    grounds |= zone_grounds_[zone];
    return true;
  });
  return std::has_single_bit(grounds);
}

Range TileMap::columns_swept(Vec2 from, Vec2 to, std::int32_t radius_subcm,
                             std::int32_t row) const {
  if (from.y > to.y) std::swap(from, to);
  const Rect slab = area_of({0, row}).grown(radius_subcm);
  const auto x_at = [&](std::int32_t y) {
    return from.x + scale(to.x - from.x, y - from.y, to.y - from.y);
  };
  const bool slants = from.y < to.y;
  const std::int32_t enters =
      slants && slab.min.y > from.y ? x_at(std::min(slab.min.y, to.y)) : from.x;
  const std::int32_t leaves =
      slants && slab.max.y < to.y ? x_at(std::max(slab.max.y, from.y)) : to.x;
  const Rect reach = Rect::spanning({enters, 0}, {leaves, 0}).grown(radius_subcm + 1);
  return {std::max(-1, floor_divide(reach.min.x - origin_.x, tile_subcm_)),
          std::min(tiles_.max.x + 1, floor_divide(reach.max.x - origin_.x, tile_subcm_))};
}

bool TileMap::disc_meets(const Rect& area, Vec2 from, Vec2 to, std::int32_t radius_subcm) {
  if (!segment_crosses(area.grown(radius_subcm), from, to)) return false;
  if (segment_crosses(area, from, to)) return true;
  const auto touches = [&](Vec2 a, Vec2 b) { return length_squared(a - b) < square(radius_subcm); };
  const auto passes = [&](Vec2 corner) {
    return touches(corner, nearest_point({from, to}, corner));
  };
  return touches(from, area.nearest_to(from)) || touches(to, area.nearest_to(to)) ||
         passes(area.min) || passes(area.max) || passes({area.min.x, area.max.y}) ||
         passes({area.max.x, area.min.y});
}

std::int32_t TileMap::cost_milli_at(Vec2 point, std::int32_t layers) const {
  const Ground* ground = ground_at(point);
  return ground != nullptr ? cost_milli_of(*ground, layers) : kMilli;
}

// Calls visit(cost, tiles).
template <class Visit>
void TileMap::for_each_cost(std::int32_t layers, const Visit& visit) const {
  for (std::size_t code = 0; code < tile_counts_.size(); ++code) {
    if (tile_counts_[code] > 0 && (stops_[code] & stop_bits_of(layers)) == 0)
      visit(cost_milli_of(grounds_[code & kGroundBits], layers), tile_counts_[code]);
  }
}

std::int32_t TileMap::mean_cost_milli(std::int32_t layers) const {
  std::int64_t sum = 0;
  std::int64_t count = 0;
  for_each_cost(layers, [&](std::int32_t cost_milli, std::int64_t tiles) {
    sum += cost_milli * tiles;
    count += tiles;
  });
  return count > 0 ? static_cast<std::int32_t>(sum / count) : kMilli;
}

std::int32_t TileMap::least_cost_milli(std::int32_t layers) const {
  std::int32_t least = mean_cost_milli(layers);
  for_each_cost(layers, [&](std::int32_t cost_milli, std::int64_t /*tiles*/) {
    least = std::min(least, cost_milli);
  });
  return least;
}

}  // namespace phalanx::sim
