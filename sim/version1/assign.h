#pragma once

#include "sim/state/tables.h"

namespace phalanx::sim::version1 {

// Makes the unit seek its goal afresh, as after a change to the goal or to the way there.
inline void set_off(Units& units, Slot unit) {
  units.arrived[unit] = 0;
  units.stalled_ticks[unit] = 0;
  units.leg[unit] = raw(Leg::kUnplanned);
  units.waypoint.set(unit, {});
}

// Makes this the unit's present order.
inline void assign(Units& units, Slot unit, const Assignment& assignment) {
  // Few enough that two formations sent to one spot come to rest.
  constexpr std::int32_t kReturnsToFormation = 4;
  units.order.set(unit, assignment);
  units.patrol_return.set(unit, assignment.task == Task::kPatrol ? units.position[unit] : Vec2{});
  units.returns_left[unit] = assignment.in_formation ? kReturnsToFormation : 0;
  set_off(units, unit);
  if (!units.is_under_way(unit)) units.leg[unit] = raw(Leg::kDirect);
}

}  // namespace phalanx::sim::version1
