#pragma once

#include <cstddef>
#include <cstdint>

// Lengths are in cm. x and y span the ground, z points up, and a mesh faces along +x.
namespace phalanx::frames {

struct Point {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Point, Point) = default;
};

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend constexpr bool operator==(Vec3, Vec3) = default;
};

struct Vec3d {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(Vec3d, Vec3d) = default;
};

struct Quat {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 0;

  friend constexpr bool operator==(Quat, Quat) = default;
};

inline constexpr Vec3 kUnitScale{1, 1, 1};
inline constexpr Quat kNoRotation{0, 0, 0, 1};

struct Transform {
  Vec3 location;
  Quat rotation = kNoRotation;
  Vec3 scale = kUnitScale;

  friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

// Its edges are inside.
struct Area {
  double min_x = 0;
  double min_y = 0;
  double max_x = 0;
  double max_y = 0;

  friend constexpr bool operator==(const Area&, const Area&) = default;
};

// Square cells over the ground. Rows run along x, from the lowest y.
struct CellGrid {
  double origin_x_cm = 0;
  double origin_y_cm = 0;
  double cell_cm = 0;
  std::uint16_t columns = 0;
  std::uint16_t rows = 0;

  constexpr std::size_t cell_count() const { return std::size_t{columns} * rows; }

  friend constexpr bool operator==(const CellGrid&, const CellGrid&) = default;
};

// A box turned about z, or a circle whose radius is half_x_cm.
struct Footprint {
  float x_cm = 0;
  float y_cm = 0;
  float half_x_cm = 0;
  float half_y_cm = 0;
  float angle_rad = 0;
  bool circle = false;

  friend constexpr bool operator==(const Footprint&, const Footprint&) = default;
};

constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

// Turns by `b`, then by `a`.
constexpr Quat operator*(Quat a, Quat b) {
  return {
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

constexpr Vec3 rotate(Quat turn, Vec3 v) {
  const Quat turned = turn * Quat{v.x, v.y, v.z, 0} * Quat{-turn.x, -turn.y, -turn.z, turn.w};
  return {turned.x, turned.y, turned.z};
}

// Yaw turns +x toward +y, and pitch lifts it.
Quat orientation_of(double yaw_rad, double pitch_rad);

}  // namespace phalanx::frames
