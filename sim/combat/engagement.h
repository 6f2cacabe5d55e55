#pragma once

#include <cstdint>
#include <vector>

#include "sim/math/vec2.h"
#include "sim/rules/ids.h"

namespace phalanx::sim {

enum class Engaged : std::int32_t { kFree, kChasing, kInReach, kFleeing };

// A chaser that has been held up for this long only leans on those in front. At full force, the
// rear ranks would bulldoze the whole fight across the field.
inline constexpr std::int32_t kPatienceMs = 330;

// What a unit's fight asks of its movement in this tick. Derived anew on every tick.
struct Engagement {
  Engaged stance = Engaged::kFree;
  Vec2 to_target;
  bool held_up = false;  // a chaser that others keep from its target
};

// Those of all units, by slot.
struct Engagements {
  void resize(std::size_t units) {
    stance.resize(units);
    for (auto* array : {&to_target_x, &to_target_y, &held_up}) array->resize(units);
  }
  void set(Slot unit, const Engagement& engagement) {
    stance[raw(unit)] = engagement.stance;
    to_target_x[raw(unit)] = engagement.to_target.x;
    to_target_y[raw(unit)] = engagement.to_target.y;
    held_up[raw(unit)] = engagement.held_up ? 1 : 0;
  }
  Engaged stance_of(Slot unit) const { return stance[raw(unit)]; }
  Vec2 to_target(Slot unit) const { return {to_target_x[raw(unit)], to_target_y[raw(unit)]}; }

  std::vector<Engaged> stance;
  std::vector<std::int32_t> to_target_x;
  std::vector<std::int32_t> to_target_y;
  std::vector<std::int32_t> held_up;
};

}  // namespace phalanx::sim
