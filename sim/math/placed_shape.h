#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "sim/math/vec2.h"

namespace phalanx::sim {

// How a point lies against a shape's outline.
struct SurfaceOffset {
  std::int32_t distance_subcm = 0;  // below 0 inside
  Vec2 outward;                     // a direction
};

// A turned box with a rounded rim. A circle is all rim, and a plain box has none. Or else
// the hull of three points with such a rim: a triangle, or with two points alike a stretch of wall.
class PlacedShape {
 public:
  PlacedShape() = default;
  PlacedShape(Vec2 centre, Vec2 half_size, std::int32_t rim_subcm, std::int32_t angle_q16);
  static PlacedShape box(Vec2 centre, Vec2 half_size);  // not turned, and quick to make
  static PlacedShape hull(std::array<Vec2, 3> corners, std::int32_t rim_subcm);

  Vec2 centre() const { return centre_; }
  const Rect& bounds() const { return bounds_; }
  // The ends of a line along its middle, the long way. For a circle or a square they are one point.
  std::array<Vec2, 2> spine() const;

  SurfaceOffset offset_of(Vec2 point) const;
  bool contains(Vec2 point) const;
  // Whether a disc that moves from one point to the other meets the shape. The test is swept.
  bool meets(Vec2 from, Vec2 to, std::int32_t radius_subcm) const;
  // The last point of that way before the disc meets the shape, to within 1 cm.
  std::optional<Vec2> last_clear_point(Vec2 from, Vec2 to, std::int32_t radius_subcm) const;

 private:
  Vec2 to_local(Vec2 point) const;
  bool hull_contains(Vec2 point) const;
  SurfaceOffset offset_from_hull(Vec2 point) const;
  bool meets_hull(Vec2 from, Vec2 to, std::int32_t radius_subcm) const;

  Vec2 centre_;
  Vec2 half_size_;
  Vec2 axis_;
  std::int32_t rim_subcm_ = 0;
  Rect bounds_;
  std::array<Vec2, 3> corners_;  // anticlockwise
  std::int32_t edges_ = 0;       // of a hull: 3, or 1 for a stretch
};

}  // namespace phalanx::sim
