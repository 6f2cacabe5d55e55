#pragma once

#include <string_view>

#include "config/map/grounds.h"
#include "config/map/raster.h"

namespace phalanx::config {

// A line a row and a UTF-8 character a tile. Spaces around a row count only if the legend has one.
OrCause<TileGrid> tiles_from_text(std::string_view text, const Legend& legend);

}  // namespace phalanx::config
