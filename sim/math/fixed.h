#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "sim/math/vec2.h"

// Integer arithmetic with one exact result on every platform. Scaling rounds toward zero, so a
// mirrored world gives mirrored results.
namespace phalanx::sim {

// A direction is a Vec2 of this length.
inline constexpr int kDirectionBits = 14;
inline constexpr std::int32_t kUnitLength = 1 << kDirectionBits;

// Angles ending in _q16 are 65,536ths of a turn, from +x toward +y.
inline constexpr std::int32_t kFullTurnQ16 = 1 << 16;

// Quantities ending in _milli are thousandths.
inline constexpr std::int32_t kMilli = 1000;

constexpr std::int32_t floor_divide(std::int32_t value, std::int32_t positive_divisor) {
  const std::int32_t quotient = value / positive_divisor;
  return quotient * positive_divisor > value ? quotient - 1 : quotient;
}

// The floor of the root, for values up to 2^62. From 2^52 on, the hardware's root is only a first
// guess.
inline std::int64_t square_root(std::int64_t value) {
  auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(value)));
  if (value >> 52 == 0) return root;
  while (root * root > value) --root;
  while ((root + 1) * (root + 1) <= value) ++root;
  return root;
}

constexpr std::int64_t square(std::int64_t value) { return value * value; }

inline std::int32_t length(Vec2 v) {
  return static_cast<std::int32_t>(square_root(length_squared(v)));
}

constexpr std::int32_t scale(std::int32_t value, std::int64_t numerator, std::int64_t denominator) {
  return static_cast<std::int32_t>(value * numerator / denominator);
}

constexpr Vec2 scale(Vec2 v, std::int64_t numerator, std::int64_t denominator) {
  return {scale(v.x, numerator, denominator), scale(v.y, numerator, denominator)};
}

// Zero stays zero.
inline Vec2 direction_of(Vec2 v) {
  const auto largest = static_cast<std::uint32_t>(std::max(std::abs(v.x), std::abs(v.y)));
  if (largest == 0) return {};
  // A short vector's length is too coarse to divide by.
  const std::int32_t gain = 1 << std::max(0, 20 - static_cast<int>(std::bit_width(largest)));
  const Vec2 enlarged{v.x * gain, v.y * gain};
  // The integer quotient, but quicker: the dividend has at most 45 bits, so a quotient that is not
  // whole is too far from the next whole number for rounding to reach it.
  const double whole = length(enlarged);
  const auto share = [&](double part) {
    return static_cast<std::int32_t>(part * kUnitLength / whole);
  };
  return {share(enlarged.x), share(enlarged.y)};
}

constexpr Vec2 along(Vec2 direction, std::int32_t distance) {
  return scale(direction, distance, kUnitLength);
}

// The part of `v` that lies along a direction.
constexpr std::int32_t extent_along(Vec2 v, Vec2 direction) {
  return static_cast<std::int32_t>(dot(v, direction) / kUnitLength);
}

// Turns `v` by the angle between +x and `direction`.
constexpr Vec2 rotate(Vec2 v, Vec2 direction) {
  return {extent_along(v, {direction.x, -direction.y}),
          extent_along(v, {direction.y, direction.x})};
}

constexpr Vec2 unrotate(Vec2 v, Vec2 direction) { return rotate(v, {direction.x, -direction.y}); }

inline Vec2 limit_length(Vec2 v, std::int32_t limit) {
  return length_squared(v) <= square(limit) ? v : scale(v, limit, length(v) + 1);
}

Vec2 direction_at(std::int32_t angle_q16);

// From 0 to 65,535; 0 for the zero vector.
std::int32_t angle_q16_of(Vec2 v);

}  // namespace phalanx::sim
