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

inline std::int32_t muzzle_height_subcm(const UnitType& type) {
  const bool given = type.weapon && type.weapon->muzzle_height_subcm > 0;
  return given ? type.weapon->muzzle_height_subcm : eye_height_subcm(type);
}

inline bool can_walk(const UnitType& type) {
  return !type.immovable && type.speed_subcm_per_tick > 0 && type.acceleration_subcm_per_tick2 > 0;
}

// As opposed to hand to hand.
inline bool strikes_from_afar(const Weapon& weapon) {
  constexpr std::int32_t kLongestPikeSubcm = bounds::cm(500);
  return weapon.delivery != Delivery::kInstant || weapon.range_subcm > kLongestPikeSubcm;
}

inline bool shoots(const UnitType& type) { return type.weapon && strikes_from_afar(*type.weapon); }

// The gap is between surfaces, and below 0 where bodies overlap.
inline bool is_too_near(const Weapon& weapon, std::int32_t gap_subcm) {
  return weapon.min_range_subcm > 0 && gap_subcm < weapon.min_range_subcm;
}

inline bool is_within_arc(const Weapon& weapon, Vec2 facing, Vec2 to_target) {
  return weapon.arc_q16 == kFullTurnQ16 || to_target == Vec2{} ||
         extent_along(direction_of(to_target), facing) >= direction_at(weapon.arc_q16 / 2).x;
}

}  // namespace phalanx::sim
