#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/math/segment.h"
#include "sim/terrain/elevation.h"
#include "sim/terrain/stature.h"

namespace phalanx::sim {

// A scenario's map, ready for questions. Without a map it is open, flat ground with no edge.
class TileMap {
 public:
  explicit TileMap(const std::optional<Map>& map);

  bool empty() const { return codes_.empty(); }
  const Elevation& elevation() const { return elevation_; }
  std::int32_t tile_subcm() const { return tile_subcm_; }
  Vec2 origin() const { return origin_; }

  Vec2 tile_at(Vec2 point) const {
    return {floor_divide(point.x - origin_.x, tile_subcm_),
            floor_divide(point.y - origin_.y, tile_subcm_)};
  }
  // With the edges that it shares with its neighbours.
  Rect area_of(Vec2 tile) const {
    const Vec2 corner = origin_ + Vec2{tile.x * tile_subcm_, tile.y * tile_subcm_};
    return {corner, corner + Vec2{tile_subcm_, tile_subcm_}};
  }

  Vec2 nearest_on_map(Vec2 point) const {
    return empty() ? point : area_of(tiles_.min).joined(area_of(tiles_.max)).nearest_to(point);
  }

  // Null off the map.
  const Ground* ground_at(Vec2 point) const {
    if (empty()) return nullptr;
    const Vec2 tile = tile_at(point);
    return tiles_.contains(tile) ? &grounds_[code_of(tile) & kGroundBits] : nullptr;
  }
  std::int32_t cost_milli_at(Vec2 point, std::int32_t layers) const;
  // Quick, and true only if one kind of ground lies all over the area.
  bool has_one_ground(const Rect& area) const;
  // Over the tiles that these layers can walk on.
  std::int32_t mean_cost_milli(std::int32_t layers) const;
  std::int32_t least_cost_milli(std::int32_t layers) const;

  // Ground that is closed to these layers, a cliff, or beyond the edge.
  bool blocks(Vec2 tile, std::int32_t layers) const {
    return !tiles_.contains(tile) || (stops_[code_of(tile)] & stop_bits_of(layers)) != 0;
  }
  // Quick, and false only if no tile of the area does.
  bool may_block(const Rect& area, std::int32_t layers) const {
    return !empty() && any_zone_has(area, stop_bits_of(layers) | kEdgeBit);
  }

  // Calls visit(area, ground) for at least those tiles within the margin of a way on which
  // something stands.
  template <class Visit>
  void for_each_tall_tile(Vec2 from, Vec2 to, std::int32_t margin_subcm, const Visit& visit) const {
    const Rect swept = Rect::spanning(from, to).grown(margin_subcm);
    if (empty() || !any_zone_has(swept, kTallBit)) return;
    const std::int32_t last_row = std::min(tiles_.max.y, tile_at(swept.max).y);
    for (std::int32_t row = std::max(0, tile_at(swept.min).y); row <= last_row; ++row) {
      const Range columns = columns_swept(from, to, margin_subcm, row);
      const std::int32_t last_column = std::min(tiles_.max.x, columns.max);
      for (Vec2 tile{std::max(0, columns.min), row}; tile.x <= last_column; ++tile.x) {
        const std::uint8_t code = code_of(tile);
        if ((stops_[code] & kTallBit) != 0) visit(area_of(tile), grounds_[code & kGroundBits]);
      }
    }
  }

  // Calls visit(area) for each row's unbroken runs of blocking tiles that overlap the area.
  template <class Visit>
  void for_each_blocked_run(const Rect& area, std::int32_t layers, const Visit& visit) const {
    if (!may_block(area, layers)) return;
    const Rect span{tile_at(area.min), tile_at(area.max)};
    for (Vec2 tile = span.min; tile.y <= span.max.y; ++tile.y) {
      for (tile.x = span.min.x; tile.x <= span.max.x; ++tile.x) {
        if (!blocks(tile, layers)) continue;
        const Vec2 first = tile;
        while (tile.x < span.max.x && blocks({tile.x + 1, tile.y}, layers)) ++tile.x;
        visit(area_of(first).joined(area_of(tile)));
      }
    }
  }

  // Whether a disc on its way touches a blocking tile whose area `counts` accepts.
  template <class Counts>
  bool any_meets(Vec2 from, Vec2 to, std::int32_t radius_subcm, std::int32_t layers,
                 const Counts& counts) const {
    const Rect swept = Rect::spanning(from, to).grown(radius_subcm);
    if (!may_block(swept, layers)) return false;
    // One ring of tiles stands for everything beyond the edge.
    const Rect known = tiles_.grown(1);
    if (!known.contains(tile_at(from)) || !known.contains(tile_at(to))) return true;
    const std::int32_t last_row = known.nearest_to(tile_at(swept.max)).y;
    for (std::int32_t row = known.nearest_to(tile_at(swept.min)).y; row <= last_row; ++row) {
      const Range columns = columns_swept(from, to, radius_subcm, row);
      for (Vec2 tile{columns.min, row}; tile.x <= columns.max; ++tile.x) {
        if (blocks(tile, layers) && disc_meets(area_of(tile), from, to, radius_subcm) &&
            counts(area_of(tile))) {
          return true;
        }
      }
    }
    return false;
  }

 private:
  // A tile's code is its ground's number, with a bit for a cliff.
  static constexpr std::uint8_t kCliffCode = 64;
  static constexpr std::uint8_t kGroundBits = kCliffCode - 1;
  static_assert(bounds::kMaxGrounds <= kCliffCode);
  // Above the layers, in stops_ and zones_.
  static constexpr std::int32_t kCliffBit = 1 << 16;
  static constexpr std::int32_t kTallBit = 1 << 17;
  static constexpr std::int32_t kEdgeBit = 1 << 18;
  static constexpr int kZoneShift = 3;  // a zone is a square of 8 tiles

  static constexpr std::int32_t stop_bits_of(std::int32_t layers) {
    return layers == 0 || flies(layers) ? layers : layers | kCliffBit;
  }
  static bool disc_meets(const Rect& area, Vec2 from, Vec2 to, std::int32_t radius_subcm);

  std::uint8_t code_of(Vec2 tile) const {
    return codes_[std::size_t{1} * tile.y * (tiles_.max.x + 1) + tile.x];
  }
  template <class Visit>
  void for_each_zone(const Rect& span, const Visit& visit) const;
  void mark_cliffs(std::int32_t max_slope_q16);
  void summarise();
  bool any_zone_has(const Rect& area, std::int32_t bits) const;
  Range columns_swept(Vec2 from, Vec2 to, std::int32_t radius_subcm, std::int32_t row) const;
  template <class Visit>
  void for_each_cost(std::int32_t layers, const Visit& visit) const;

  Elevation elevation_;
  Vec2 origin_;
  std::int32_t tile_subcm_ = bounds::cm(100);
  Rect tiles_;
  std::vector<Ground> grounds_;
  std::vector<std::uint8_t> codes_;
  std::vector<std::int32_t> stops_;          // by code
  std::vector<std::int64_t> tile_counts_;    // by code
  std::vector<std::int32_t> zones_;          // the stops of each zone's tiles, joined
  std::vector<std::uint64_t> zone_grounds_;  // a bit for each ground in the zone
  std::int32_t zones_x_ = 0;
};

}  // namespace phalanx::sim
