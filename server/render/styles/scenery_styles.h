#pragma once

#include "protocol/frames/map.h"
#include "protocol/frames/presentation.h"
#include "sim/rules/scenario.h"

// How obstacles, terrain patches and grounds look: as the presentation says, or else as their names
// and their rules suggest.
namespace phalanx::render {

// Neither has its outline yet.
frames::ShapeStyle make_obstacle_style(const sim::Obstacle& obstacle,
                                       const frames::Presentation& presentation);
frames::ShapeStyle make_terrain_style(const sim::TerrainPatch& patch,
                                      const frames::Presentation& presentation);

frames::Map make_map(const sim::Map& map, const frames::Presentation& presentation);

}  // namespace phalanx::render
