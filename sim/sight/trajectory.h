#pragma once

#include <cstdint>
#include <optional>

#include "sim/terrain/tile_map.h"

namespace phalanx::sim {

// A way through the air, or one step of it, with heights above the map's zero.
struct Trajectory {
  Vec2 from;
  Vec2 to;
  std::int32_t from_height_subcm = 0;
  std::int32_t to_height_subcm = 0;
  std::int32_t bulge_subcm = 0;  // four times what a parabola adds halfway
  std::int32_t flown_subcm = 0;  // before this step

  constexpr std::int32_t height_subcm_at(std::int32_t part, std::int32_t whole) const {
    return from_height_subcm + scale(to_height_subcm - from_height_subcm, part, whole) +
           scale(scale(bulge_subcm, part, whole), whole - part, whole);
  }
};

// Where a hill, or what stands on a tile, ends the way of something sent by a body on these layers.
// The answer does not depend on how a way is cut into steps, so a missile meets what its shooter
// foresaw. Tiles count as `margin_subcm` wider.
std::optional<Vec2> where_ground_stops(const TileMap& tiles, const Trajectory& way,
                                       std::int32_t layers, std::int32_t margin_subcm = 0);

}  // namespace phalanx::sim
