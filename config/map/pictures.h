#pragma once

#include <cstdint>
#include <string_view>

#include "config/map/grounds.h"
#include "config/map/raster.h"

namespace phalanx::config {

// A pixel a tile. The legend's keys are colours, or "transparent".
OrCause<TileGrid> tiles_from_png(std::string_view bytes, const Legend& legend);

// From 0 for black to 65,535 for white.
OrCause<Raster<std::uint16_t>> levels_from_png(std::string_view bytes);

}  // namespace phalanx::config
