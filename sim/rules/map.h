#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/rules/bounds.h"
#include "sim/rules/ids.h"

// The painted part of a battlefield. All of it needs rules version 2.
namespace phalanx::sim {

// A kind of ground, such as road or woods.
struct Ground {
  std::string name;
  // Divides speed, by layer bit; 0, or past the end, where it says nothing. A body takes the
  // highest that its layers are given, or else 1.
  std::vector<std::int32_t> cost_milli;
  std::int32_t blocked_layers = 0;
  // Of what stands on it, such as rock, which hides bodies and stops shots.
  std::int32_t height_subcm = 0;
  std::int32_t concealment_subcm = 0;  // above 0: those in it are seen only from this near
  std::int32_t cover_milli = 0;        // the share of a missile's damage that it stops
  std::optional<StatusId> status;      // kept on those who stand on it

  friend bool operator==(const Ground&, const Ground&) = default;
};

// A picture of heights, stretched over all the tiles: each level stands at the centre of its pixel,
// and the ground between is interpolated.
struct Heights {
  std::int32_t size_x = 0;  // 0 for flat ground at height 0
  std::int32_t size_y = 0;
  std::vector<std::uint16_t> levels;  // row by row, from the lowest y
  std::int32_t lowest_subcm = 0;      // of level 0
  std::int32_t highest_subcm = 0;     // of level 65,535

  friend bool operator==(const Heights&, const Heights&) = default;
};

// Its edge is a wall.
struct Map {
  Vec2 origin_subcm;  // the corner with the lowest x and y
  std::int32_t tile_cm = 100;
  std::int32_t size_x = 1;  // in tiles
  std::int32_t size_y = 1;
  std::vector<Ground> grounds;
  std::vector<std::uint8_t> tiles;  // row by row, from the lowest y; each indexes `grounds`
  Heights heights;

  std::int32_t max_slope_q16 = 35 * kFullTurnQ16 / 360;  // a steeper tile is a cliff
  std::int32_t climb_cost_milli = 2 * kMilli;  // a climb divides speed by 1 + this * rise / run
  std::int32_t range_per_height_milli =
      kMilli;  // that a shooter gains by standing above its target

  friend bool operator==(const Map&, const Map&) = default;
};

// A place that a scenario can refer to.
struct NamedArea {
  std::string name;
  Rect area_subcm;

  friend bool operator==(const NamedArea&, const NamedArea&) = default;
};

}  // namespace phalanx::sim
