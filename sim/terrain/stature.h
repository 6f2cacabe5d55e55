#pragma once

#include "sim/rules/unit_type.h"

// How a type of body stands on the ground, with its defaults filled in.
namespace phalanx::sim {

// Slopes, cliffs, hills and woods mean nothing to a body on the air layer.
constexpr bool flies(std::int32_t layers) { return (layers & kAirLayer) != 0; }

// By default a man of radius 40 cm is 180 cm tall.
inline std::int32_t body_height_subcm(const UnitType& type) {
  return type.height_subcm > 0 ? type.height_subcm : type.radius_subcm * 9 / 2;
}

inline std::int32_t eye_height_subcm(const UnitType& type) {
  return type.eye_height_subcm > 0 ? type.eye_height_subcm : body_height_subcm(type);
}

inline std::int32_t muzzle_height_subcm(const UnitType& type, const Weapon* weapon) {
  const bool given = weapon != nullptr && weapon->muzzle_height_subcm > 0;
  return given ? weapon->muzzle_height_subcm : eye_height_subcm(type);
}

inline bool can_walk(const UnitType& type) {
  return !type.immovable && type.speed_subcm_per_tick > 0 && type.acceleration_subcm_per_tick2 > 0;
}

}  // namespace phalanx::sim
