#include "sim/orders/assignment.h"

namespace phalanx::sim {

void set_off(const Army& army, Slot unit) {
  Units& units = army.state.units;
  UnitConduct& conduct = army.troops.conduct;
  const Leg leg = units.leg_of(unit);
  const bool had_a_way = units.arrived[unit] == 0 && (leg == Leg::kVia || leg == Leg::kWaiting);
  units.leg[unit] = raw(Leg::kUnplanned);
  if (!had_a_way) units.waypoint.set(unit, units.position[unit]);
  units.arrived[unit] = 0;
  units.stalled_ticks[unit] = 0;
  for (Column* column : {&conduct.course, &conduct.path, &conduct.station, &conduct.lane_milli,
                         &conduct.lost, &conduct.breach, &conduct.near_goal_ticks}) {
    (*column)[unit] = 0;
  }
}

void assign(const Army& army, Slot unit, const Assignment& assignment, const OrderTerms& terms) {
  Units& units = army.state.units;
  UnitConduct& conduct = army.troops.conduct;
  // Friendly fire allows an order to attack a friend, which must not outlast the order.
  if (units.order.task_of(unit) == Task::kAttackUnit) {
    const std::optional<Slot> target = units.find_key(units.target[unit]);
    if (target && army.alliance_of(*target) == army.alliance_of(unit)) units.target[unit] = 0;
  }
  units.order.set(unit, assignment);
  conduct.order.set(unit, terms);
  if (const auto regiment = army.formation_of(unit)) {
    // An order with a frontage makes a line. Any other may have been queued for a regiment that
    // has no formation now.
    std::int32_t& formation = army.state.regiments.formation[*regiment];
    if (terms.files != 0) formation = raw(Formation::kLine);
    if (formation == raw(Formation::kNone)) units.order.in_formation[unit] = 0;
    army.troops.anchors.has_new_order[*regiment] = 1;
  }
  const bool in_formation = units.order.in_formation[unit] != 0;

  const Vec2 position = units.position[unit];
  // The group's centre, as the other end of its beat.
  const Vec2 start = bounds::kWorld.nearest_to(
      position -
      Rect::around({}, bounds::kOffsetSubcm.max).nearest_to(assignment.goal - assignment.rally));
  units.patrol_return.set(unit, assignment.task == Task::kPatrol ? start : Vec2{});
  units.returns_left[unit] = in_formation                  ? kReturnsToFormation
                             : is_a_march(assignment.task) ? kReturnsToGoal
                                                           : 0;
  conduct.post.set(unit, position);
  conduct.pursuit[unit] = raw(Pursuit::kStand);
  conduct.shot_blocked[unit] = 0;
  if (assignment.task == Task::kMove || has_quarry(assignment.task)) units.target[unit] = 0;
  set_off(army, unit);
  if (assignment.task == Task::kIdle && !in_formation) {
    units.arrived[unit] = 1;
    units.leg[unit] = raw(Leg::kDirect);
  }
}

void stand_down(const Army& army, Slot unit) {
  const Vec2 position = army.state.units.position[unit];
  assign(army, unit,
         {.goal = position,
          .rally = position,
          .in_formation = army.state.units.order.in_formation[unit] != 0},
         {});
}

}  // namespace phalanx::sim
