#pragma once

#include <cstdint>
#include <numbers>

#include "protocol/frames/geometry.h"
#include "sim/rules/scenario.h"

// The simulation's measures as a renderer's.
namespace phalanx::render {

inline constexpr double kTurnRad = 2 * std::numbers::pi;

constexpr double precise_cm(std::int64_t subcm) {
  return static_cast<double>(subcm) / sim::kSubcmPerCm;
}

constexpr float to_cm(std::int64_t subcm) { return static_cast<float>(precise_cm(subcm)); }

constexpr frames::Footprint footprint_of(const sim::Shape& shape) {
  const bool circle = shape.kind == sim::ShapeKind::kCircle;
  const sim::Vec2 half =
      circle ? sim::Vec2{shape.radius_subcm, shape.radius_subcm} : shape.half_size_subcm;
  return {.x_cm = to_cm(shape.at_subcm.x),
          .y_cm = to_cm(shape.at_subcm.y),
          .half_x_cm = to_cm(half.x),
          .half_y_cm = to_cm(half.y),
          .angle_rad = static_cast<float>(shape.angle_q16 * kTurnRad / sim::kFullTurnQ16),
          .circle = circle};
}

// No point of the shape is further than this from its centre.
inline std::int32_t reach_subcm(const sim::Shape& shape) {
  return shape.kind == sim::ShapeKind::kCircle ? shape.radius_subcm
                                               : sim::length(shape.half_size_subcm) + 1;
}

}  // namespace phalanx::render
