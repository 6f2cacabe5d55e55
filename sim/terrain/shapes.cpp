#include "sim/terrain/shapes.h"

#include <algorithm>
#include <utility>

namespace phalanx::sim {
namespace {

// The lowest corner is always a convex one, so its turn is that of the whole outline.
bool runs_clockwise(const std::vector<Vec2>& corners) {
  const auto lowest = std::ranges::min_element(
      corners, {}, [](Vec2 corner) { return std::pair(corner.y, corner.x); });
  const std::size_t index = lowest - corners.begin();
  const Vec2 before = corners[(index + corners.size() - 1) % corners.size()];
  return cross(*lowest - before, corners[(index + 1) % corners.size()] - *lowest) < 0;
}

bool is_ear(Vec2 a, Vec2 b, Vec2 c, const std::vector<Vec2>& corners) {
  return cross(b - a, c - b) >= 0 && std::ranges::none_of(corners, [&](Vec2 other) {
           return other != a && other != b && other != c && cross(b - a, other - a) >= 0 &&
                  cross(c - b, other - b) >= 0 && cross(a - c, other - c) > 0;
         });
}

// Clips ears all the way round, and not from one corner, which keeps the triangles compact.
std::vector<PlacedShape> triangles_of(std::vector<Vec2> corners) {
  // Neighbouring triangles overlap by this much, so that no line slips between them.
  constexpr std::int32_t kSeamSubcm = 2;
  if (runs_clockwise(corners)) std::ranges::reverse(corners);
  std::vector<PlacedShape> triangles;
  for (std::size_t index = 0, misses = 0; corners.size() >= 3; ++index) {
    index %= corners.size();
    const Vec2 before = corners[(index + corners.size() - 1) % corners.size()];
    const Vec2 after = corners[(index + 1) % corners.size()];
    // Rounding can leave an outline with no ear, and then any corner must do.
    if (!is_ear(before, corners[index], after, corners) && ++misses <= corners.size()) continue;
    triangles.push_back(PlacedShape::hull({before, corners[index], after}, kSeamSubcm));
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(index));
    misses = 0;
  }
  return triangles;
}

}  // namespace

std::vector<PlacedShape> pieces_of(const Shape& shape) {
  if (shape.kind == ShapeKind::kCircle || shape.kind == ShapeKind::kBox) return {place(shape)};
  const Vec2 axis = direction_at(shape.angle_q16);
  std::vector<Vec2> points;
  for (const Vec2 offset : shape.points_subcm) {
    const Vec2 point = bounds::kWorld.nearest_to(shape.at_subcm + rotate(offset, axis));
    if (points.empty() || point != points.back()) points.push_back(point);
  }
  if (shape.kind == ShapeKind::kPolygon) {
    if (points.size() > 1 && points.front() == points.back()) points.pop_back();
    return points.size() >= 3 ? triangles_of(std::move(points)) : std::vector<PlacedShape>{};
  }
  std::vector<PlacedShape> stretches;
  for (std::size_t index = 1; index < points.size(); ++index) {
    stretches.push_back(
        PlacedShape::hull({points[index - 1], points[index], points[index]}, shape.radius_subcm));
  }
  return stretches;
}

Shape shape_of(const Scenario& scenario, const Obstacles& obstacles, Slot slot) {
  Shape shape = scenario.obstacles[obstacles.pattern[slot]].shape;
  shape.at_subcm = obstacles.position[slot];
  shape.angle_q16 = obstacles.angle[slot];
  return shape;
}

Vec2 centre_of(const Scenario& scenario, const Obstacles& obstacles, Slot slot) {
  const std::vector<Vec2>& points = scenario.obstacles[obstacles.pattern[slot]].shape.points_subcm;
  if (points.empty()) return obstacles.position[slot];
  Rect extent{points.front(), points.front()};
  for (const Vec2 point : points) extent = extent.joined({point, point});
  const Vec2 middle = scale(extent.min, 1, 2) + scale(extent.max, 1, 2);
  return bounds::kWorld.nearest_to(obstacles.position[slot] +
                                   rotate(middle, direction_at(obstacles.angle[slot])));
}

}  // namespace phalanx::sim
