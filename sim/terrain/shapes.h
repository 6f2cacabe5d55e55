#pragma once

#include <vector>

#include "sim/math/placed_shape.h"
#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// For a circle or a box.
inline PlacedShape place(const Shape& shape) {
  if (shape.kind == ShapeKind::kCircle) return {shape.at_subcm, {}, shape.radius_subcm, 0};
  return {shape.at_subcm, shape.half_size_subcm, 0, shape.angle_q16};
}

// The convex pieces that make up a shape of any kind.
std::vector<PlacedShape> pieces_of(const Shape& shape);

// An obstacle's shape where it now stands.
Shape shape_of(const Scenario& scenario, const Obstacles& obstacles, Slot slot);
// Not its position, since the points of a polygon or a line may lie anywhere about that.
Vec2 centre_of(const Scenario& scenario, const Obstacles& obstacles, Slot slot);

}  // namespace phalanx::sim
