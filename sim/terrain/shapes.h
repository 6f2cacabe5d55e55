#pragma once

#include "sim/math/placed_shape.h"
#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

inline PlacedShape place(const Shape& shape) {
  if (shape.kind == ShapeKind::kCircle) return {shape.at_subcm, {}, shape.radius_subcm, 0};
  return {shape.at_subcm, shape.half_size_subcm, 0, shape.angle_q16};
}

inline PlacedShape shape_of(const Scenario& scenario, const Obstacles& obstacles, Slot slot) {
  Shape shape = scenario.obstacles[obstacles.pattern[slot]].shape;
  shape.at_subcm = obstacles.position[slot];
  shape.angle_q16 = obstacles.angle[slot];
  return place(shape);
}

}  // namespace phalanx::sim
