#pragma once

#include <deque>
#include <optional>

#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// The fields that say which of its weapons a unit holds, and what it has left to shoot.
class Arms {
 public:
  Arms(const Scenario& scenario, Units& units);

  bool offers_a_choice() const { return wielded_.has_value(); }
  bool counts_shots() const { return !shots_fired_.empty(); }

  // None once it has nothing left to fight with.
  std::optional<std::int32_t> wielded(Slot unit) const;
  void wield(Slot unit, std::int32_t weapon) { wielded_.value()[unit] = weapon; }

  // None for a weapon that needs none.
  std::optional<std::int32_t> ammunition(Slot unit, std::int32_t weapon) const;
  bool is_usable(Slot unit, std::int32_t weapon) const { return ammunition(unit, weapon) != 0; }
  // Returns whether that was its last shot.
  bool spend_shot(Slot unit, std::int32_t weapon);
  void refill(Slot unit);

 private:
  const Scenario& scenario_;
  const Units& units_;
  std::optional<Column> wielded_;
  std::deque<Column> shots_fired_;  // by weapon
};

}  // namespace phalanx::sim
