#include "sim/math/placed_shape.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "sim/math/fixed.h"
#include "sim/math/segment.h"

namespace phalanx::sim {
namespace {

constexpr Vec2 kUnturned{kUnitLength, 0};

}  // namespace

PlacedShape::PlacedShape(Vec2 centre, Vec2 half_size, std::int32_t rim_subcm,
                         std::int32_t angle_q16)
    : centre_(centre),
      half_size_(half_size),
      axis_(direction_at(angle_q16)),
      rim_subcm_(rim_subcm) {
  const Vec2 corner = rotate(half_size, axis_);
  const Vec2 next_corner = rotate({half_size.x, -half_size.y}, axis_);
  // The axis is a unit long only to within a part in 16,384, which stretches the box as much.
  const std::int32_t rounding = (half_size.x + half_size.y + rim_subcm) / 4096 + 4;
  bounds_ = Rect::spanning(centre - corner, centre + corner)
                .joined(Rect::spanning(centre - next_corner, centre + next_corner))
                .grown(rim_subcm + rounding);
}

PlacedShape PlacedShape::box(Vec2 centre, Vec2 half_size) {
  PlacedShape shape;
  shape.centre_ = centre;
  shape.half_size_ = half_size;
  shape.axis_ = kUnturned;
  shape.bounds_ = {centre - half_size, centre + half_size};
  return shape;
}

PlacedShape PlacedShape::hull(std::array<Vec2, 3> corners, std::int32_t rim_subcm) {
  auto& [a, b, c] = corners;
  const std::int64_t turn = cross(b - a, c - a);
  if (turn < 0) std::swap(b, c);
  if (turn == 0) {
    std::ranges::sort(corners, {}, [](Vec2 corner) { return std::pair(corner.x, corner.y); });
    b = c;
  }
  PlacedShape shape;
  shape.corners_ = corners;
  shape.edges_ = turn == 0 ? 1 : 3;
  shape.rim_subcm_ = rim_subcm;
  shape.centre_ = turn == 0 ? a + scale(b - a, 1, 2) : a + scale(b - a, 1, 3) + scale(c - a, 1, 3);
  shape.bounds_ = Rect::spanning(a, b).joined({c, c}).grown(rim_subcm + 4);
  return shape;
}

std::array<Vec2, 2> PlacedShape::spine() const {
  if (edges_ == 0) {
    const std::int32_t width = std::min(half_size_.x, half_size_.y);
    const Vec2 half = rotate(half_size_ - Vec2{width, width}, axis_);
    return {centre_ - half, centre_ + half};
  }
  // From the sharpest corner to the middle of the shortest edge.
  const auto edge_facing = [&](int corner) {
    return corners_[(corner + 2) % 3] - corners_[(corner + 1) % 3];
  };
  const int tip = std::min({0, 1, 2}, [&](int one, int another) {
    return length_squared(edge_facing(one)) < length_squared(edge_facing(another));
  });
  return {corners_[tip], corners_[(tip + 1) % 3] + scale(edge_facing(tip), 1, 2)};
}

bool PlacedShape::hull_contains(Vec2 point) const {
  const auto& [a, b, c] = corners_;
  return edges_ == 3 && cross(b - a, point - a) >= 0 && cross(c - b, point - b) >= 0 &&
         cross(a - c, point - c) >= 0;
}

SurfaceOffset PlacedShape::offset_from_hull(Vec2 point) const {
  Vec2 offset;
  Vec2 nearest_edge;
  for (std::int32_t index = 0; index < edges_; ++index) {
    const Segment edge{corners_[index], corners_[(index + 1) % 3]};
    const Vec2 from_edge = point - nearest_point(edge, point);
    if (index > 0 && length_squared(from_edge) >= length_squared(offset)) continue;
    offset = from_edge;
    nearest_edge = edge.to - edge.from;
  }
  if (offset == Vec2{} || hull_contains(point))
    return {-length(offset) - rim_subcm_, -left_of(direction_of(nearest_edge))};
  return {length(offset) - rim_subcm_, direction_of(offset)};
}

bool PlacedShape::meets_hull(Vec2 from, Vec2 to, std::int32_t radius_subcm) const {
  if (!segment_crosses(bounds_.grown(radius_subcm), from, to)) return false;
  for (std::int32_t index = 0; index < edges_; ++index) {
    const Vec2 gap = offset_between({from, to}, {corners_[index], corners_[(index + 1) % 3]});
    if (length_squared(gap) <= square(rim_subcm_ + radius_subcm)) return true;
  }
  return hull_contains(from);
}

Vec2 PlacedShape::to_local(Vec2 point) const {
  return axis_ == kUnturned ? point - centre_ : unrotate(point - centre_, axis_);
}

SurfaceOffset PlacedShape::offset_of(Vec2 point) const {
  if (edges_ != 0) return offset_from_hull(point);
  const Vec2 local = to_local(point);
  const Vec2 beyond = local - Rect{-half_size_, half_size_}.nearest_to(local);
  if (beyond != Vec2{}) {
    const Vec2 outward = direction_of(beyond);
    return {length(beyond) - rim_subcm_, axis_ == kUnturned ? outward : rotate(outward, axis_)};
  }

  const Vec2 depth{half_size_.x - std::abs(local.x), half_size_.y - std::abs(local.y)};
  if (depth.x <= depth.y) return {-depth.x - rim_subcm_, local.x < 0 ? -axis_ : axis_};
  return {-depth.y - rim_subcm_, local.y < 0 ? -left_of(axis_) : left_of(axis_)};
}

bool PlacedShape::contains(Vec2 point) const {
  if (edges_ != 0) return meets_hull(point, point, 0);
  const Vec2 local = to_local(point);
  return length_squared(local - Rect{-half_size_, half_size_}.nearest_to(local)) <=
         square(rim_subcm_);
}

bool PlacedShape::meets(Vec2 from, Vec2 to, std::int32_t radius_subcm) const {
  if (edges_ != 0) return meets_hull(from, to, radius_subcm);
  const Segment way{to_local(from), to_local(to)};
  const Rect box{-half_size_, half_size_};
  const std::int32_t reach = rim_subcm_ + radius_subcm;
  if (!segment_crosses(box.grown(reach), way.from, way.to)) return false;
  if (segment_crosses(box, way.from, way.to)) return true;

  // Apart, the nearest points are an end of the way or a corner of the box.
  const auto within_reach = [&](Vec2 offset) { return length_squared(offset) <= square(reach); };
  for (const Vec2 end : {way.from, way.to}) {
    if (within_reach(end - box.nearest_to(end))) return true;
  }
  for (const Vec2 corner : {box.min, box.max, {box.min.x, box.max.y}, {box.max.x, box.min.y}}) {
    if (within_reach(corner - nearest_point(way, corner))) return true;
    if (half_size_ == Vec2{}) break;  // a circle's corners are one point
  }
  return false;
}

std::optional<Vec2> PlacedShape::last_clear_point(Vec2 from, Vec2 to,
                                                  std::int32_t radius_subcm) const {
  if (!meets(from, to, radius_subcm)) return std::nullopt;
  while (length_squared(to - from) > square(kSubcmPerCm)) {
    const Vec2 middle = from + scale(to - from, 1, 2);
    (meets(from, middle, radius_subcm) ? to : from) = middle;
  }
  return from;
}

}  // namespace phalanx::sim
