#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/rules/map.h"

namespace phalanx::sim {

// The one definition of the ground's height. Beyond the centres of the outermost pixels it stays
// level, and without a picture of heights it is 0.
class Elevation {
 public:
  Elevation() = default;
  explicit Elevation(const Map& map);

  bool is_flat() const { return heights_.levels.empty(); }
  // The shorter side of a pixel of the picture.
  std::int32_t pixel_subcm() const { return pixel_subcm_; }

  std::int32_t height_subcm_at(Vec2 point) const {
    if (is_flat()) return 0;
    const Between x = locate(point.x - origin_.x, pixels_per_subcm_q40_x_, heights_.size_x);
    const Between y = locate(point.y - origin_.y, pixels_per_subcm_q40_y_, heights_.size_y);
    const auto along_row = [&](std::int64_t row) {
      const std::uint16_t* levels = &heights_.levels[row * heights_.size_x];
      return levels[x.before] * (kWhole - x.share) + levels[x.after] * x.share;
    };
    const std::int64_t level_q8 =
        (along_row(y.before) * (kWhole - y.share) + along_row(y.after) * y.share) >> 24;
    const std::int64_t span = std::int64_t{heights_.highest_subcm} - heights_.lowest_subcm;
    return heights_.lowest_subcm + static_cast<std::int32_t>(level_q8 * span / (65'535 << 8));
  }

 private:
  static constexpr std::int64_t kWhole = 1 << 16;

  // The two pixels around a coordinate, and how far toward the second it lies, out of kWhole.
  struct Between {
    std::int64_t before;
    std::int64_t after;
    std::int64_t share;
  };

  static Between locate(std::int64_t offset_subcm, std::int64_t pixels_per_subcm_q40,
                        std::int64_t pixels) {
    // In two halves, since the whole product can pass 64 bits far outside a small map.
    const std::int64_t pixel_q16 = offset_subcm * (pixels_per_subcm_q40 >> 24) +
                                   (offset_subcm * (pixels_per_subcm_q40 & 0xff'ffff) >> 24);
    const std::int64_t held =
        std::clamp<std::int64_t>(pixel_q16 - kWhole / 2, 0, (pixels - 1) * kWhole);
    return {held >> 16, std::min((held >> 16) + 1, pixels - 1), held & (kWhole - 1)};
  }

  Heights heights_;
  Vec2 origin_;
  std::int32_t pixel_subcm_ = 0;
  std::int64_t pixels_per_subcm_q40_x_ = 0;
  std::int64_t pixels_per_subcm_q40_y_ = 0;
};

}  // namespace phalanx::sim
