#pragma once

#include <cstdint>
#include <span>

#include "sim/math/vec2.h"
#include "sim/rules/ids.h"

namespace phalanx::sim {

enum class Stance : std::uint8_t { kFree, kChasing, kInReach };

// What a unit's fight asks of its movement in this tick. Derived anew on every tick.
struct Engagement {
  Stance stance = Stance::kFree;
  Vec2 to_target;
  bool held_up = false;  // a chaser that others keep from its target
};

// The list is by slot, or empty in a match without weapons.
inline Engagement engagement_of(std::span<const Engagement> engagements, Slot unit) {
  return engagements.empty() ? Engagement{} : engagements[raw(unit)];
}

}  // namespace phalanx::sim
