#pragma once

#include <cstdint>
#include <optional>

#include "sim/rules/unit_type.h"

namespace phalanx::sim {

// Statuses do not count, since they may be good or bad.
inline bool harms(const Weapon& effect) {
  return effect.damage_milli > 0 || effect.burn_milli_per_tick > 0 || effect.slow_milli > 0 ||
         effect.knockback_subcm_per_tick > 0;
}

// An ability that affects all is aimed at enemies, unless all that it does is heal.
inline bool is_for_friends(const Weapon& effect) {
  return effect.affects == Affects::kFriends || (effect.heal_milli > 0 && !harms(effect));
}

// The first that meets a charge, whichever weapon is in hand.
inline std::optional<std::int32_t> bracing_weapon(const UnitType& type) {
  for (std::int32_t index = 0; index < type.weapon_count(); ++index) {
    if (type.weapon_at(index).brace_milli > 0) return index;
  }
  return std::nullopt;
}

}  // namespace phalanx::sim
