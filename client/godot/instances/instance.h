#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace phalanx::godot {

// In Godot's space: metres, with y up.
struct Point {
  float x = 0, y = 0, z = 0;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
inline float dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

constexpr float kMetresPerCm = 0.01F;

inline Point point_of(const float* location_cm) {
  return Point{location_cm[0], location_cm[2], -location_cm[1]} * kMetresPerCm;
}

// A transform as a MultiMesh's buffer has it: three rows, each ending in a part of the origin.
using Placement = std::array<float, 12>;

// What a shader knows of an instance beside its transform. shaders/instance.gdshaderinc reads it.
// It travels in a texture, since the Compatibility renderer rounds custom data to 16 bits.
struct Details {
  Point motion_per_tick;
  float turn_rad_per_tick = 0;
  float phase = 0;  // of its clip or its life, from 0 to 1
  float phase_per_tick = 0;
  float code = 0;  // a whole number below 2^24, which a float holds exactly
  float value = 0;
};

// The memory of one MultiMesh. What does not fit is left out.
struct Layer {
  std::span<Placement> placements;
  std::span<Details> details;
  std::size_t count = 0;

  void add(const Placement& placement, const Details& detail) {
    if (count >= placements.size() || count >= details.size()) return;
    placements[count] = placement;
    details[count++] = detail;
  }
};

// From a frame's quaternion and scale, whose axes are x, y and z where Godot's are x, -z and y.
inline Placement placement_of(Point at, const float* orientation, const float* scale, float unit) {
  const float x = orientation[0], y = orientation[2], z = -orientation[1], w = orientation[3];
  const float sx = scale[0] * unit, sy = scale[2] * unit, sz = scale[1] * unit;
  return {(1 - 2 * (y * y + z * z)) * sx, 2 * (x * y - z * w) * sy,
          2 * (x * z + y * w) * sz,       at.x,
          2 * (x * y + z * w) * sx,       (1 - 2 * (x * x + z * z)) * sy,
          2 * (y * z - x * w) * sz,       at.y,
          2 * (x * z - y * w) * sx,       2 * (y * z + x * w) * sy,
          (1 - 2 * (x * x + y * y)) * sz, at.z};
}

inline Placement upright_at(Point at, float size) {
  return {size, 0, 0, at.x, 0, size, 0, at.y, 0, 0, size, at.z};
}

}  // namespace phalanx::godot
