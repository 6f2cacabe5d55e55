#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "config/map/raster.h"

namespace phalanx::config {

// Every kind of PNG is widened to this, with no gamma or colour profile applied.
struct Pixel {
  std::uint16_t red = 0;
  std::uint16_t green = 0;
  std::uint16_t blue = 0;
  std::uint16_t alpha = 0;

  friend bool operator==(Pixel, Pixel) = default;
};

// A row, or in an interlaced picture every `step_x`th pixel of it.
struct PixelRun {
  std::int32_t y = 0;  // from the top
  std::int32_t first_x = 0;
  std::int32_t step_x = 1;
  std::span<const Pixel> pixels;
};

// Gives the size, and then every pixel once. A picture that is too large gives neither.
OrCause<void> decode_png(std::string_view bytes, std::int32_t max_side_pixels,
                         const std::function<void(std::int32_t x, std::int32_t y)>& on_size,
                         const std::function<void(const PixelRun&)>& on_run);

}  // namespace phalanx::config
