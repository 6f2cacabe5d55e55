#pragma once

#include "sim/math/vec2.h"

namespace phalanx::sim {

// The shaft of a capsule, or with equal ends the centre of a disc.
struct Segment {
  Vec2 from;
  Vec2 to;

  static constexpr Segment around(Vec2 centre, Vec2 half) { return {centre - half, centre + half}; }
};

constexpr bool segment_crosses(const Rect& box, Vec2 from, Vec2 to) {
  if (!box.overlaps(Rect::spanning(from, to))) return false;
  const Vec2 heading = to - from;
  const Vec2 leftmost{heading.y > 0 ? box.min.x : box.max.x, heading.x > 0 ? box.max.y : box.min.y};
  const Vec2 rightmost{heading.y > 0 ? box.max.x : box.min.x,
                       heading.x > 0 ? box.min.y : box.max.y};
  return cross(heading, leftmost - from) >= 0 && cross(heading, rightmost - from) <= 0;
}

Vec2 nearest_point(const Segment& segment, Vec2 point);

// The shortest vector from `b` to `a`; zero when they cross.
Vec2 offset_between(const Segment& a, const Segment& b);

}  // namespace phalanx::sim
