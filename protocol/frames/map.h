#pragma once

#include <cstdint>
#include <vector>

#include "protocol/frames/setup.h"

namespace phalanx::frames {

inline constexpr std::uint16_t kMaxMapSideTiles = 4'096;
inline constexpr std::uint16_t kMaxHeightsSide = 8'192;

// The painted part of a battlefield. Rows run along x, from the lowest y.
struct Map {
  MapLayout layout;
  std::vector<std::uint8_t> tiles;  // each indexes layout.grounds
  std::vector<std::uint16_t> levels;

  // The levels are stretched over the tiles, each at the centre of its pixel, and the ground
  // between them is bilinear. Beyond the outermost it stays level with them.
  double height_cm_at(double x_cm, double y_cm) const;

  friend bool operator==(const Map&, const Map&) = default;
};

// Without a map the ground is flat.
inline double ground_cm_at(const Map* map, double x_cm, double y_cm) {
  return map == nullptr ? 0 : map->height_cm_at(x_cm, y_cm);
}

}  // namespace phalanx::frames
