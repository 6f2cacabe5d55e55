#pragma once

#include <algorithm>

#include "sim/kernels/motion_loops.h"
#include "sim/kernels/pair_kernels.h"

// The search's passes over bodies' boxes. Every rounding makes a box larger, so no pair is lost.
namespace phalanx::sim {

constexpr std::uint32_t x_of(FramePoint point) { return point & 0xffff; }
constexpr std::uint32_t y_of(FramePoint point) { return point >> 16; }
constexpr FramePoint halfway(FramePoint a, FramePoint b) { return (a + b) >> 1 & 0x7fff'7fff; }

inline Cover cover_bodies(const Vec2* position, const Vec2* low, const Vec2* high, Vec2* cover_low,
                          Vec2* cover_high, std::size_t count) {
  std::int32_t overhang = 0;
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t index = 0; index < 2 * count; ++index) {
    const std::int32_t extent = as_ints(cover_low)[index];
    const std::int32_t lowest = as_ints(low)[index] - extent;
    const std::int32_t highest = as_ints(high)[index] + extent;
    const std::int32_t start = as_ints(position)[index];
    as_ints(cover_low)[index] = lowest;
    as_ints(cover_high)[index] = highest;
    overhang = std::max(overhang, std::max(start - lowest, highest - start));
  }
  Vec2 min = cover_low[0];
  Vec2 max = cover_high[0];
  for (std::size_t body = 0; body < count; ++body) {
    min.x = std::min(min.x, std::int32_t{cover_low[body].x});
    min.y = std::min(min.y, std::int32_t{cover_low[body].y});
    max.x = std::max(max.x, std::int32_t{cover_high[body].x});
    max.y = std::max(max.y, std::int32_t{cover_high[body].y});
  }
  return {{min, max}, overhang};
}

inline void put_in_frame(const Vec2* cover_low, const Vec2* cover_high, const std::int32_t* radius,
                         std::size_t count, Frame frame, FrameBoxes boxes, std::int32_t* extents) {
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t body = 0; body < count; ++body) {
    const std::int32_t rim = radius[body];
    const std::int32_t low_x = (cover_low[body].x + rim - frame.origin.x) >> frame.shift;
    const std::int32_t low_y = (cover_low[body].y + rim - frame.origin.y) >> frame.shift;
    const std::int32_t high_x = ((cover_high[body].x - rim - frame.origin.x) >> frame.shift) + 1;
    const std::int32_t high_y = ((cover_high[body].y - rim - frame.origin.y) >> frame.shift) + 1;
    const std::int32_t coarse_rim = (rim >> frame.shift) + 1;
    const std::int32_t half_side = (std::max(high_x - low_x, high_y - low_y) + 1) >> 1;
    boxes.low[body] = static_cast<FramePoint>(low_x | low_y << 16);
    boxes.high[body] = static_cast<FramePoint>(high_x | high_y << 16);
    boxes.radius[body] = coarse_rim;
    extents[body] = rim == 0 ? 0 : half_side + coarse_rim;
  }
}

inline ExtentCount count_extents(const std::int32_t* extents, std::size_t count, std::int32_t least,
                                 std::int32_t largest) {
  std::int32_t found_least = kMaxShort;
  std::int32_t found_largest = 0;
  std::int32_t found = 0;
  for (std::size_t body = 0; body < count; ++body) {
    const std::int32_t extent = extents[body];
    const std::int32_t outside =
        ((extent - least) | (largest - extent)) >> 31;  // all bits, or none
    found_least = std::min(found_least, (extent | outside) & kMaxShort);
    found_largest = std::max(found_largest, extent & ~outside);
    found += 1 + outside;
  }
  return {found_least, found_largest, found};
}

inline void number_bins(FrameBoxes boxes, const std::int32_t* extents, std::size_t count, Bins bins,
                        std::uint32_t* numbers) {
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t body = 0; body < count; ++body) {
    const FramePoint centre = halfway(boxes.low[body], boxes.high[body]);
    const std::uint32_t number =
        bins.first + bins.row_at(y_of(centre)) * bins.row_length + bins.column_at(x_of(centre));
    const auto outside = static_cast<std::uint32_t>(
        ((extents[body] - bins.least_extent) | (bins.largest_extent - extents[body])) >> 31);
    numbers[body] = (numbers[body] & outside) | (number & ~outside);
  }
}

}  // namespace phalanx::sim
