#pragma once

#include <span>
#include <vector>

#include "sim/combat/projectiles.h"
#include "sim/orders/assignment.h"

namespace phalanx::sim {

// What attackers have spoken for, so that others choose another target.
class Claims {
 public:
  Claims(const Army& army, const Ballistics& ballistics) : army_(army), ballistics_(ballistics) {}

  // These two count afresh, and may run at once. `targets` are by slot.
  void tally_fighters(std::span<const Slot> targets);
  void tally_missiles(std::span<const Slot> targets);

  void add(Slot unit, Slot target, bool draws);
  void remove_fighter(Slot target) { --fighters_[raw(target)]; }

  // Those who are at it hand to hand, or on their way.
  std::int32_t fighters_at(Slot target) const { return fighters_[raw(target)]; }
  // Whether the missiles that are drawn or in the air are expected to kill it.
  bool is_doomed(Slot target) const {
    return incoming_milli_[raw(target)] >= army_.state.units.health[target];
  }

 private:
  std::int32_t expected_damage_milli(const Weapon& weapon, Slot target) const;

  Army army_;
  const Ballistics& ballistics_;
  std::vector<std::int32_t> fighters_;
  std::vector<std::int32_t> incoming_milli_;
};

}  // namespace phalanx::sim
