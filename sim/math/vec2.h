#pragma once

#include <algorithm>
#include <cstdint>

namespace phalanx::sim {

// Lengths are whole numbers of subcm: 1/256 cm.
inline constexpr std::int32_t kSubcmPerCm = 256;

struct Vec2 {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  constexpr Vec2 operator-() const { return {-x, -y}; }
};

constexpr std::int64_t dot(Vec2 a, Vec2 b) {
  return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}

constexpr std::int64_t cross(Vec2 a, Vec2 b) {
  return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x;
}

constexpr std::int64_t length_squared(Vec2 v) { return dot(v, v); }

// A quarter turn, from +x toward +y.
constexpr Vec2 left_of(Vec2 v) { return {-v.y, v.x}; }

// Both corners are inside.
struct Rect {
  Vec2 min;
  Vec2 max;

  friend constexpr bool operator==(const Rect&, const Rect&) = default;

  static constexpr Rect around(Vec2 centre, std::int32_t reach) {
    return Rect{centre, centre}.grown(reach);
  }
  static constexpr Rect spanning(Vec2 a, Vec2 b) { return Rect{a, a}.joined({b, b}); }

  constexpr Rect grown(std::int32_t margin) const {
    return {min - Vec2{margin, margin}, max + Vec2{margin, margin}};
  }
  constexpr Rect joined(const Rect& other) const {
    return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
            {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
  }
  constexpr bool contains(Vec2 point) const {
    return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y;
  }
  constexpr bool overlaps(const Rect& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
           other.min.y <= max.y;
  }
  constexpr Vec2 nearest_to(Vec2 point) const {
    return {std::clamp(point.x, min.x, max.x), std::clamp(point.y, min.y, max.y)};
  }
};

}  // namespace phalanx::sim
