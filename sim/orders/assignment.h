#pragma once

#include "sim/kernels/lanes.h"
#include "sim/rules/scenario.h"
#include "sim/state/troop_state.h"
#include "sim/stats/unit_stats.h"

namespace phalanx::sim {

inline bool can_turn(const UnitType& type) {
  return !type.immovable || type.half_length_subcm == 0;
}

// The state that the passes of rules version 2 work on, with its rules.
struct Army {
  const Scenario& scenario;
  State& state;
  TroopState& troops;
  const UnitStats* stats = nullptr;  // null if all units of a type are always alike

  // Quicker than type_of, for a size or a layer, which nothing changes.
  const UnitType& body_of(Slot unit) const { return scenario.type(state.units.type_of(unit)); }
  // With the weapon in its hand, and what its statuses make of that.
  const UnitType& type_of(Slot unit) const {
    return stats != nullptr ? stats->of(unit).type : body_of(unit);
  }
  // Calls visit(run, type_of(its units)) for each stretch of units that have the same stats.
  template <class Visit>
  void for_each_alike(SlotRange slots, const Visit& visit) const {
    const Column& kinds = stats != nullptr ? stats->profile_numbers() : state.units.type;
    for_each_equal_run(kinds.values(), slots,
                       [&](SlotRange run) { visit(run, type_of(*run.begin())); });
  }
  AllianceId alliance_of(Slot unit) const {
    return scenario.alliance_of(state.units.team_of(unit));
  }
  std::int32_t now() const { return raw(state.tick()); }
  // At least one.
  std::int32_t ticks_in_ms(std::int32_t milliseconds) const {
    return scenario.tick_rate_hz * milliseconds / kMilli + 1;
  }

  // Its regiment, if it has a place in that regiment's formation.
  std::optional<Slot> formation_of(Slot unit) const {
    if (state.units.order.in_formation[unit] == 0) return std::nullopt;
    return state.regiments.find_key(state.units.regiment[unit]);
  }
};

// How often a unit that is pushed off its place goes back. Few enough that two groups that are sent
// to one spot come to rest.
inline constexpr std::int32_t kReturnsToFormation = 4;
inline constexpr std::int32_t kReturnsToGoal = 2;

constexpr bool is_a_march(Task task) {
  return task == Task::kMove || task == Task::kAttackMove || task == Task::kPatrol;
}
constexpr bool has_quarry(Task task) {
  return task == Task::kAttackUnit || task == Task::kAttackObstacle;
}

// Makes the unit seek its goal afresh. It keeps to its old way until it has a new one.
void set_off(const Army& army, Slot unit);

// Makes this the unit's present order.
void assign(const Army& army, Slot unit, const Assignment& assignment, const OrderTerms& terms);

// Leaves the unit without an order, where it stands.
void stand_down(const Army& army, Slot unit);

}  // namespace phalanx::sim
