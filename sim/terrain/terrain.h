#pragma once

#include "sim/terrain/terrain_map.h"
#include "sim/terrain/tile_map.h"

namespace phalanx::sim {

// The ground of a battle: its tiles, with the patches that lie on them. It never changes, so any
// thread may keep it.
struct Terrain {
  explicit Terrain(const Scenario& scenario)
      : tiles(scenario.map),
        patches(scenario),
        climb_cost_milli(scenario.map ? scenario.map->climb_cost_milli : 0),
        range_per_height_milli(scenario.map ? scenario.map->range_per_height_milli : 0) {}

  std::int32_t height_subcm_at(Vec2 point) const {
    return tiles.elevation().height_subcm_at(point);
  }
  std::int32_t cost_milli_at(Vec2 point, std::int32_t layers) const {
    const std::int32_t of_tile = tiles.cost_milli_at(point, layers);
    return patches.empty() ? of_tile : patches.cost_milli_at(point, layers, of_tile);
  }

  TileMap tiles;
  TerrainMap patches;
  std::int32_t climb_cost_milli;
  std::int32_t range_per_height_milli;
};

}  // namespace phalanx::sim
