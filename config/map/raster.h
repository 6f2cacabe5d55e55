#pragma once

#include <cstdint>
#include <string>
#include <tl/expected.hpp>
#include <vector>

namespace phalanx::config {

// Row by row from the top, as files have them.
template <class Cell>
struct Raster {
  std::int32_t size_x = 0;
  std::int32_t size_y = 0;
  std::vector<Cell> cells;
};

// Each cell indexes the map's grounds.
using TileGrid = Raster<std::uint8_t>;

template <class Result>
using OrCause = tl::expected<Result, std::string>;

}  // namespace phalanx::config
