#pragma once

#include "sim/rules/unit_type.h"

// What a weapon can be used on.
namespace phalanx::sim {

// Those that any of its weapons can hit.
inline std::int32_t target_layers_of(const UnitType& type) {
  std::int32_t layers = 0;
  for (std::int32_t index = 0; index < type.weapon_count(); ++index)
    layers |= type.weapon_at(index).target_layers;
  return layers;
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
