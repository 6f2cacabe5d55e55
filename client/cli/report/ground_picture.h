#pragma once

#include <span>
#include <string>

#include "protocol/frames/setup.h"
#include "sim/rules/scenario.h"
#include "sim/terrain/tile_map.h"

namespace phalanx::cli::report {

// A data: URL of a PNG of part of the map, pale enough to draw on, and with its hills shaded.
// `colours` are those of the map's grounds.
std::string ground_picture(const sim::Map& map, const sim::TileMap& tiles,
                           std::span<const frames::Colour> colours, const sim::Rect& area_subcm);

}  // namespace phalanx::cli::report
