#pragma once

#include "sim/terrain/obstacle_map.h"
#include "sim/terrain/tile_map.h"

namespace phalanx::sim {

// For a body that a wall closed or was placed on: the direction to the nearest free ground that it
// can reach through nothing but what it is in already. Zero if there is none, since a body that is
// trapped does less harm than one that is put through a wall.
Vec2 way_out_of_walls(Vec2 centre, const UnitType& type, const ObstacleMap& obstacles,
                      const TileMap& tiles);

}  // namespace phalanx::sim
