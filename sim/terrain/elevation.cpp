#include "sim/terrain/elevation.h"

namespace phalanx::sim {

Elevation::Elevation(const Map& map) : heights_(map.heights), origin_(map.origin_subcm) {
  const auto pixels_per_subcm_q40 = [&](std::int64_t pixels, std::int64_t tiles) {
    return (pixels << 40) / (tiles * bounds::cm(map.tile_cm));
  };
  pixels_per_subcm_q40_x_ = pixels_per_subcm_q40(heights_.size_x, map.size_x);
  pixels_per_subcm_q40_y_ = pixels_per_subcm_q40(heights_.size_y, map.size_y);
  if (is_flat()) return;
  pixel_subcm_ = static_cast<std::int32_t>(std::min<std::int64_t>(
      (std::int64_t{1} << 40) / std::max(pixels_per_subcm_q40_x_, pixels_per_subcm_q40_y_),
      bounds::kAny.max));
}

}  // namespace phalanx::sim
