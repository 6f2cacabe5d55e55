#pragma once

#include <algorithm>

#include "sim/rules/weapon_use.h"
#include "sim/terrain/stature.h"

namespace phalanx::sim {

// How far from its post a unit will go after an enemy that no order names.
inline std::int32_t leash_subcm(const UnitType& type, Stance stance) {
  constexpr std::int32_t kShortestSubcm = bounds::cm(2'000);
  const std::int32_t leash =
      type.leash_subcm > 0 ? type.leash_subcm : std::max(kShortestSubcm, type.sight_subcm / 2 * 3);
  return stance == Stance::kAggressive ? 2 * leash : leash;
}

// It is twice as long against a shooter, who could otherwise stand just beyond it and kill at
// leisure.
inline std::int32_t leash_against(const UnitType& enemy, std::int32_t leash_subcm) {
  return shoots(enemy) ? 2 * leash_subcm : leash_subcm;
}

}  // namespace phalanx::sim
