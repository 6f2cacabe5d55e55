#pragma once

#include <string>
#include <vector>

#include "config/map/grounds.h"
#include "config/map/raster.h"

namespace phalanx::config::tiled {

class Map;

// Each square takes the ground of its topmost tile that has one. Warnings go to `file_name`.
OrCause<TileGrid> read_tile_grounds(Map& map, const Legend& legend,
                                    const std::vector<std::string>& ground_names,
                                    const Value& file_name);

}  // namespace phalanx::config::tiled
