#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "sim/rules/scenario.h"

// Walls as plain polygons in floating point, which share no geometry with the simulation.
namespace phalanx::compatibility {

using Point = std::complex<double>;  // in subcm

inline Point point_at(sim::Vec2 place) { return {1.0 * place.x, 1.0 * place.y}; }

// Covers the simulation's rounding of a long, turned wall.
inline constexpr double kToleranceSubcm = sim::kSubcmPerCm / 2.0;

enum class Side : std::uint8_t { kClear, kAtTheFace, kInside };

struct Outline {
  std::vector<Point> corners;
  std::int32_t layers = 0;
  double rounding_subcm = 0;    // how far the real wall may bulge beyond the corners
  bool encloses_field = false;  // the wall is all that lies outside
  sim::Rect bounds_subcm;

  Side side_of(Point point) const;
  bool is_crossed_by(Point from, Point to) const;
};

// They lie within the shape.
std::vector<Outline> outlines_of(const sim::Shape& shape, std::int32_t layers);
// Its edge and its blocking tiles, but not its cliffs.
std::vector<Outline> outlines_of(const sim::Map& map);

}  // namespace phalanx::compatibility
