#include "sim/version1/progress.h"

#include <algorithm>

#include "sim/physics/body_rules.h"
#include "sim/version1/assign.h"
#include "sim/version1/unit_loops.h"
#include "sim/version1/unit_runs.h"

namespace phalanx::sim::version1 {
namespace {

// Within so many of its own bounds from its goal, a unit that stays blocked stops where it is.
constexpr std::int32_t kAmongCrowdBounds = 20;

}  // namespace

void Progress::update(const Engagements& engagements, const Grid& grid,
                      const ObstacleMap& obstacles, Workers& workers) {
  const Units& units = state_.units;
  blocked_.fill_by_chunk(workers, units.size(), [&](SlotRange slots, std::vector<Slot>& blocked) {
    for_each_run(units, slots, [&](SlotRange run) { track(run, engagements, obstacles, blocked); });
  });

  note_regiments_with_arrivals();
  remedies_.fill_by_chunk(workers, units.size(),
                          [&](SlotRange slots, std::vector<Remedy>& remedies) {
                            for (const Slot unit : blocked_.of_chunk(slots)) {
                              if (const auto remedy = remedy_for(unit, grid))
                                remedies.push_back(*remedy);
                            }
                          });
  remedies_.for_each([&](const Remedy& remedy) { apply(remedy); });
}

void Progress::track(SlotRange run, const Engagements& engagements, const ObstacleMap& obstacles,
                     std::vector<Slot>& blocked) {
  Units& units = state_.units;
  const std::int32_t patience_ticks = scenario_.tick_rate_hz / 4 + 1;
  const UnitRun lanes{units, engagements, scenario_.type(units.type_of(*run.begin())), scenario_,
                      run};
  BatchArray<std::int32_t> needs;
  if (!kernels_.track_progress(lanes, Stagger(state_.tick(), patience_ticks), patience_ticks,
                               needs.data()))
    return;
  for_each_marked(run, needs, [&](Slot unit, std::int32_t need) {
    if ((need & kFollowsQuarry) != 0) follow_quarry(unit, obstacles);
    if ((need & kLeaves) != 0) leave(unit, engagements.stance_of(unit));
    if ((need & kArrives) != 0) arrive(unit);
    if ((need & kIsBlocked) != 0 && units.stalled_ticks[unit] > 0) blocked.push_back(unit);
  });
}

void Progress::follow_quarry(Slot unit, const ObstacleMap& obstacles) {
  Units& units = state_.units;
  if (units.order.task_of(unit) == Task::kAttackObstacle) {
    const Barrier* barrier = obstacles.find(ObstacleId{units.order.quarry[unit]});
    if (barrier == nullptr) return assign(units, unit, {});
    const SurfaceOffset surface = barrier->shape.offset_of(units.position[unit]);
    const std::int32_t gap =
        surface.distance_subcm - scenario_.type(units.type_of(unit)).radius_subcm;
    return units.order.goal.set(
        unit, bounds::kWorld.nearest_to(units.position[unit] - along(surface.outward, gap)));
  }
  const auto quarry = units.find_key(units.order.quarry[unit]);
  if (!quarry) return assign(units, unit, {});
  units.order.goal.set(unit, units.position[*quarry]);
  // All pursuers move the rally point on the same tick, and so go on sharing one field.
  constexpr std::int32_t kStaleRallySubcm = bounds::cm(500);
  if (raw(state_.tick()) % scenario_.tick_rate_hz == 0 &&
      length_squared(units.position[*quarry] - units.order.rally[unit]) >
          square(kStaleRallySubcm)) {
    units.order.rally.set(unit, units.position[*quarry]);
  }
}

// To chase, to patrol back, or to return to the place from which it was shoved.
void Progress::leave(Slot unit, Engaged stance) {
  Units& units = state_.units;
  if (stance == Engaged::kChasing) return set_off(units, unit);
  if (units.order.task_of(unit) == Task::kPatrol) {
    const Vec2 goal = units.order.goal[unit];
    const Vec2 other_end = units.patrol_return[unit];
    units.order.rally.set(unit,
                          bounds::kWorld.nearest_to(units.order.rally[unit] + (other_end - goal)));
    units.order.goal.set(unit, other_end);
    units.patrol_return.set(unit, goal);
  } else {
    units.returns_left[unit] = std::max(0, units.returns_left[unit] - 1);
  }
  set_off(units, unit);
}

void Progress::arrive(Slot unit) {
  Units& units = state_.units;
  if (units.leg_of(unit) == Leg::kVia) {
    units.leg[unit] = raw(Leg::kFinal);
    units.waypoint.set(unit, units.position[unit]);
  }
  units.arrived[unit] = 1;
  units.stalled_ticks[unit] = 0;
  // A move that stopped short of its goal stays in force, in case a way opens.
  if (units.order.task_of(unit) == Task::kMove && units.leg_of(unit) != Leg::kFinal) {
    units.order.task[unit] = raw(Task::kIdle);
  }
}

void Progress::note_regiments_with_arrivals() {
  const Regiments& regiments = state_.regiments;
  regiment_has_arrivals_.resize(regiments.size());
  for (const Slot regiment : regiments.slots()) {
    const SlotRange members = regiments.members(regiment, state_.units);
    std::int32_t any = 0;
    for (const std::int32_t arrived :
         state_.units.arrived.values().subspan(members.first, members.size()))
      any |= arrived;
    regiment_has_arrivals_[raw(regiment)] = static_cast<std::uint8_t>(any);
  }
}

std::optional<Progress::Remedy> Progress::remedy_for(Slot unit, const Grid& grid) const {
  const Units& units = state_.units;
  const UnitType& type = scenario_.type(units.type_of(unit));
  const Vec2 remaining = units.next_point(unit) - units.position[unit];

  const auto regiment = state_.regiments.find_key(units.regiment[unit]);
  const bool last_leg = units.leg_of(unit) != Leg::kVia;
  const bool among_crowd =
      last_leg &&
      length_squared(remaining) <= square(std::int64_t{kAmongCrowdBounds} * type.bound_subcm());
  if (!among_crowd && (!regiment || regiment_has_arrivals_[raw(*regiment)] == 0))
    return std::nullopt;

  Remedy trade{unit, std::nullopt};
  std::int64_t best_gain = square(type.radius_subcm);
  bool blocked_by_resting = false;
  const std::int32_t touch_subcm = type.radius_subcm / 2;
  grid.for_each_unit_near(
      Rect::around(units.position[unit], type.bound_subcm() + touch_subcm), units, [&](Slot other) {
        if (dot(units.position[other] - units.position[unit], remaining) <= 0) return;
        if ((scenario_.type(units.type_of(other)).layers & type.layers) == 0) return;
        if (!within_gap(scenario_, units, unit, other, touch_subcm)) return;
        const std::int64_t gain = gain_from_trade(unit, other);
        if (gain > best_gain ||
            (gain == best_gain && trade.trade_with && other < *trade.trade_with)) {
          trade.trade_with = other;
          best_gain = gain;
        }
        // With more of its way to go, it stops only behind those of its group who could get no
        // further.
        const bool same_group = units.order.rally[other] == units.order.rally[unit] &&
                                (last_leg || units.leg_of(other) == Leg::kFinal);
        blocked_by_resting =
            blocked_by_resting || (!units.is_under_way(other) && (among_crowd || same_group));
      });
  if (trade.trade_with) return trade;

  // Slow ground looks like a stall, so a unit that nobody at rest blocks must be all but still.
  const bool is_still =
      length_squared(units.velocity[unit]) <= square(type.speed_subcm_per_tick / 20);
  const std::int32_t stalled_ticks = units.stalled_ticks[unit];
  const bool stops = blocked_by_resting
                         ? stalled_ticks >= scenario_.tick_rate_hz
                         : among_crowd && is_still && stalled_ticks >= 2 * scenario_.tick_rate_hz;
  return stops ? std::optional(trade) : std::nullopt;
}

// The fall in the sum of squared distances to go. As each trade lowers that sum, trading ends.
std::int64_t Progress::gain_from_trade(Slot unit, Slot other) const {
  const Units& units = state_.units;
  const AssignmentColumns& order = units.order;
  const auto has_fixed_goal = [&](Slot slot) {
    return order.task_of(slot) <= Task::kAttackMove && units.leg_of(slot) == Leg::kDirect &&
           (units.is_under_way(slot) || units.arrived[slot] != 0);
  };
  const bool interchangeable = units.regiment[unit] == units.regiment[other] &&
                               order.rally[unit] == order.rally[other] &&
                               order.in_formation[unit] == order.in_formation[other];
  if (!interchangeable || !has_fixed_goal(unit) || !has_fixed_goal(other)) return 0;
  return 2 *
         dot(units.position[other] - units.position[unit], order.goal[unit] - order.goal[other]);
}

void Progress::apply(const Remedy& remedy) {
  Units& units = state_.units;
  if (!remedy.trade_with) {
    // A trade earlier in this tick may have sent it on.
    if (units.stalled_ticks[remedy.unit] > 0) arrive(remedy.unit);
    return;
  }
  const Slot other = *remedy.trade_with;
  if (gain_from_trade(remedy.unit, other) <= 0) return;
  const Vec2 own_goal = units.order.goal[remedy.unit];
  units.order.goal.set(remedy.unit, units.order.goal[other]);
  units.order.goal.set(other, own_goal);
  if (units.order.task_of(other) == Task::kIdle)
    units.order.task[other] = units.order.task[remedy.unit];
  set_off(units, remedy.unit);
  set_off(units, other);
}

}  // namespace phalanx::sim::version1
