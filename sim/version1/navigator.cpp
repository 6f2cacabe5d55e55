#include "sim/version1/navigator.h"

#include "sim/math/stagger.h"
#include "sim/version1/assign.h"
#include "sim/version1/pathfinder.h"

namespace phalanx::sim::version1 {

void Navigator::on_obstacles_changed(Workers& workers) {
  routes_.forget_routes(workers);
  routes_.survey();
  Units& units = state_.units;
  for (const Slot unit : units.slots()) {
    // One that had stopped short of its goal may now find a way.
    const Leg leg = units.leg_of(unit);
    if (leg == Leg::kFinal || (leg != Leg::kDirect && routes_.lattice().empty()))
      set_off(units, unit);
  }
}

void Navigator::plan(const Engagements& engagements, Workers& workers) {
  Units& units = state_.units;
  if (routes_.lattice().empty()) {
    std::ranges::fill(units.leg.values(), raw(Leg::kDirect));
    return;
  }

  const Tick tick = state_.tick();
  routes_.work(tick, workers);
  const Stagger replan(tick, scenario_.navigation.replan_period_ticks);
  wanted_.fill(workers, units.size(), [&](Slot unit, std::vector<RouteKey>& wanted) {
    if (!units.is_under_way(unit) || engagements.stance_of(unit) != Engaged::kFree) return;
    if (replan.is_due(units.uid(unit)) || units.leg_of(unit) == Leg::kUnplanned ||
        has_reached_waypoint(unit)) {
      plan_unit(unit, wanted);
    }
  });
  wanted_.for_each([&](const RouteKey& key) { routes_.request(key, tick); });
}

bool Navigator::has_reached_waypoint(Slot unit) const {
  const Units& units = state_.units;
  if (units.leg_of(unit) != Leg::kVia) return false;
  const UnitType& type = scenario_.type(units.type_of(unit));
  return length_squared(units.waypoint[unit] - units.position[unit]) <=
         square(type.radius_subcm / 2 + 2 * type.speed_subcm_per_tick);
}

void Navigator::plan_unit(Slot unit, std::vector<RouteKey>& wanted) {
  Units& units = state_.units;
  const UnitType& type = scenario_.type(units.type_of(unit));
  const RouteKey key{units.order.rally[unit], {type.radius_subcm, type.layers}};
  const Vec2 goal = units.order.goal[unit];
  const Pathfinder pathfinder(landscape_.obstacles(), landscape_.terrain().patches, key.walker,
                              units.position[unit]);

  Course course;
  const bool can_walk = !type.immovable && type.speed_subcm_per_tick > 0;
  if (can_walk && units.order.straight[unit] == 0 && !pathfinder.can_go_straight_to(goal)) {
    if (wanted.empty() || wanted.back() != key) wanted.push_back(key);
    if (const FlowField* field = routes_.ready_field(key, state_.tick())) {
      course = pathfinder.course_on(*field, goal, key.goal);
    } else {
      course = {Leg::kWaiting, units.next_point(unit)};
    }
  }
  units.leg[unit] = raw(course.leg);
  units.waypoint.set(unit, course.waypoint);
}

}  // namespace phalanx::sim::version1
