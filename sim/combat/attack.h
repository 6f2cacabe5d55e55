#pragma once

#include <optional>

#include "sim/math/vec2.h"
#include "sim/rules/ids.h"

namespace phalanx::sim {

// Above every slot.
inline constexpr Slot kNoUnit{0xffff'ffff};

// A wind-up that ended in this tick, on a unit or else on an obstacle.
struct Attack {
  Slot attacker{};
  std::optional<Slot> unit;
  ObstacleId obstacle{};
  Vec2 at;
  std::int32_t charge_subcm_per_tick = 0;  // the speed at which a charge came in
  std::int32_t weapon = 0;                 // for Scenario::weapon_of
  std::int32_t boost_milli = 0;            // the share that statuses add to its damage
};

}  // namespace phalanx::sim
