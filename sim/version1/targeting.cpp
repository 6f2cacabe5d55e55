#include "sim/version1/targeting.h"

#include <utility>

#include "sim/math/random.h"
#include "sim/physics/body_rules.h"
#include "sim/version1/stall.h"
#include "sim/version1/unit_runs.h"

namespace phalanx::sim::version1 {
namespace {

bool chases(Task task) { return task == Task::kAttackMove || task == Task::kPatrol; }

bool launches(const UnitType& type) {
  return type.weapon && type.weapon->delivery != Delivery::kInstant;
}

bool is_screened(const ObstacleMap& obstacles, Vec2 from, Vec2 to, const UnitType& attacker,
                 std::int32_t target_layers, ObstacleId except) {
  return obstacles.any_meets(from, to, 0, [&](const Barrier& barrier) {
    return barrier.id != except && screens(barrier, attacker, target_layers);
  });
}

// A target that flees excuses a chaser from gaining on it. One that is being carried along by the
// crowd does not.
inline bool is_held_up(Slot chaser, Slot target, Vec2 heading, std::int32_t top_speed,
                       const Units& units) {
  const bool flees = units.is_under_way(target) && dot(units.facing[target], heading) > 0;
  const Vec2 closing = units.velocity[chaser] - (flees ? Vec2{} : units.velocity[target]);
  return is_stalled(closing, heading, top_speed);
}

// Returns whether a wind-up ends in this tick.
bool run_timers(Slot unit, const Weapon& weapon, bool in_reach, Tick tick, Units& units) {
  std::int32_t& strike_tick = units.strike_tick[unit];
  bool strikes = strike_tick != 0 && strike_tick <= raw(tick);
  if (strikes) strike_tick = 0;
  if (strike_tick == 0 && in_reach && units.ready_tick[unit] <= raw(tick)) {
    units.ready_tick[unit] = raw(tick) + weapon.cooldown_ticks;
    strike_tick = weapon.windup_ticks == 0 ? 0 : raw(tick) + weapon.windup_ticks;
    strikes = strikes || weapon.windup_ticks == 0;
  }
  return strikes;
}

}  // namespace

Targeting::Targeting(const Scenario& scenario) : scenario_(scenario), enemies_(scenario) {
  for (const UnitType& type : scenario.types) {
    has_weapons_ = has_weapons_ || type.weapon.has_value();
    top_speed_subcm_per_tick_ = std::max(top_speed_subcm_per_tick_, type.speed_subcm_per_tick);
  }
}

void Targeting::update(Tick tick, const ObstacleMap& obstacles, Units& units, Workers& workers) {
  engagements_.resize(units.size());
  if (!has_weapons_) return;
  enemies_.update(units, workers);
  const Field field{tick, Stagger(tick, scenario_.combat.retarget_period_ticks), obstacles, units};
  attacks_.fill_by_chunk(workers, units.size(), [&](SlotRange slots, std::vector<Attack>& attacks) {
    for_each_run(units, slots, [&](SlotRange run) { update_run(run, field, attacks); });
  });
}

[[gnu::always_inline]] inline bool Targeting::aim_at_unit(Slot unit, const UnitType& type,
                                                          Slot target, const Field& field) {
  const Units& units = field.units;
  engagements_.set(unit, {});
  if (target == kNoUnit || !type.weapon) return false;
  const UnitType& target_type = scenario_.type(units.type_of(target));
  const Task task = units.order.task_of(unit);
  const bool marches_past = task == Task::kMove && units.arrived[unit] == 0;
  if (marches_past || (type.weapon->target_layers & target_type.layers) == 0) return false;

  const Vec2 from = units.position[unit];
  const Vec2 to = units.position[target];
  const std::int64_t centres_squared = length_squared(to - from);
  const std::int64_t gap_squared =
      type.half_length_subcm + target_type.half_length_subcm == 0
          ? centres_squared
          : std::min(centres_squared,
                     length_squared(offset_between(shaft_of(scenario_, units, unit),
                                                   shaft_of(scenario_, units, target))));
  const std::int32_t reach =
      type.radius_subcm + target_type.radius_subcm + type.weapon->range_subcm;
  // A blow that has been wound up still lands on a target that has drawn back by a radius.
  const bool can_land = gap_squared <= square(reach + type.radius_subcm);
  const bool in_sight =
      chases(task) && centres_squared <= square(type.sight_subcm + target_type.bound_subcm());
  if (!can_land && !in_sight) return false;
  const ObstacleMap& obstacles = field.obstacles;
  if (!obstacles.empty() && is_screened(obstacles, from, to, type, target_type.layers, {}))
    return false;

  Engagement engagement{Engaged::kFree, to - from};
  if (gap_squared <= square(reach)) {
    engagement.stance = Engaged::kInReach;
  } else if (in_sight && (obstacles.empty() || !obstacles.blocks_walk(from, to, 0, type.layers))) {
    engagement.stance = Engaged::kChasing;
    engagement.held_up = is_held_up(unit, target, to - from, type.speed_subcm_per_tick, units);
  }
  engagements_.set(unit, engagement);
  return can_land;
}

inline bool Targeting::choose_aim(Slot unit, const UnitType& type, Slot& target,
                                  const Field& field) {
  Units& units = field.units;
  const Task task = units.order.task_of(unit);
  if (task == Task::kAttackObstacle) return aim_at_obstacle(unit, field);
  const bool chooses = task != Task::kAttackUnit;
  // Friendly fire allows an order to attack a friend, which must not outlast the order.
  if (chooses && target != kNoUnit &&
      scenario_.alliance_of(units.team_of(target)) == scenario_.alliance_of(units.team_of(unit))) {
    target = kNoUnit;
  }
  const bool can_land = aim_at_unit(unit, type, target, field);
  if (!chooses) return can_land;

  // ready_tick is 0 until the unit's first tick. A shooter that has waited for an enemy to come in
  // reach has not picked one for its shot yet.
  const std::int32_t ready_tick = units.ready_tick[unit];
  const bool in_reach = engagements_.stance_of(unit) == Engaged::kInReach;
  const bool must_look = ready_tick == 0 || (units.target[unit] != 0 && target == kNoUnit) ||
                         (launches(type) && in_reach && ready_tick < raw(field.tick));
  if (!must_look && !field.retarget.is_due(units.uid(unit))) return can_land;
  // Otherwise it picks on its last turn before the draw, so that a volley's searches do not all
  // fall on one tick.
  const bool draws_soon = launches(type) && units.strike_tick[unit] == 0 &&
                          ready_tick < raw(field.tick) + scenario_.combat.retarget_period_ticks;
  if (!must_look && !draws_soon && in_reach) return can_land;

  const Slot known = std::exchange(target, look_around(unit, target, draws_soon, field));
  units.ready_tick[unit] = std::max(units.ready_tick[unit], 1);
  units.target[unit] = target != kNoUnit ? units.key()[target] : 0;
  return target == known && !draws_soon ? can_land : aim_at_unit(unit, type, target, field);
}

void Targeting::update_run(SlotRange run, const Field& field, std::vector<Attack>& attacks) {
  Units& units = field.units;
  const UnitType& type = scenario_.type(units.type_of(*run.begin()));
  if (!type.weapon) {
    for (const Slot unit : run) engagements_.set(unit, {});
    return;
  }
  // In a loop of its own, these reads from far apart in memory overlap.
  BatchArray<Slot> targets;
  for (const Slot unit : run) {
    const Task task = units.order.task_of(unit);
    if (task == Task::kAttackUnit) units.target[unit] = units.order.quarry[unit];
    targets[raw(unit) - run.first] = task == Task::kAttackObstacle
                                         ? kNoUnit
                                         : units.find_key(units.target[unit]).value_or(kNoUnit);
  }
  for (const Slot unit : run) {
    Slot target = targets[raw(unit) - run.first];
    const bool can_land = choose_aim(unit, type, target, field);
    const bool in_reach = engagements_.stance_of(unit) == Engaged::kInReach;
    if (!run_timers(unit, *type.weapon, in_reach, field.tick, units) || !can_land) continue;
    const Vec2 at = units.position[unit] + engagements_.to_target(unit);
    if (target != kNoUnit) {
      attacks.push_back({unit, target, {}, at});
    } else {
      attacks.push_back({unit, std::nullopt, ObstacleId{units.order.quarry[unit]}, at});
    }
  }
}

// Missiles are long in the air, so a whole volley at the nearest enemy would be wasted on one man.
// A shooter picks the enemy nearest to a random point around that one.
Slot Targeting::look_around(Slot unit, Slot known, bool draws_soon, const Field& field) {
  const Units& units = field.units;
  const auto is_in_reach = [&](Slot target) {
    aim_at_unit(unit, scenario_.type(units.type_of(unit)), target, field);
    return engagements_.stance_of(unit) == Engaged::kInReach;
  };
  const Slot nearest = find_nearest(unit, known, field);
  if (!draws_soon || !is_in_reach(nearest)) return nearest;

  const std::int32_t spread = length(engagements_.to_target(unit)) / 4;
  constexpr Purpose kSpread("spread of a volley");
  const Vec2 offset =
      Random(scenario_.seed, field.tick).offset_within(spread, units.uid(unit), kSpread);
  const Slot other = enemies_.nearest_enemy(unit, units.position[nearest] + offset, length(offset),
                                            units, field.obstacles);
  return is_in_reach(other) ? other : nearest;
}

// A search looks as much further as an enemy can come before the next. So whose turn comes first
// does not decide who strikes first.
Slot Targeting::find_nearest(Slot unit, Slot known, const Field& field) const {
  const Units& units = field.units;
  const UnitType& type = scenario_.type(units.type_of(unit));
  const std::int32_t range = type.bound_subcm() + (type.weapon ? type.weapon->range_subcm : 0);
  const std::int32_t closing = (type.speed_subcm_per_tick + top_speed_subcm_per_tick_) *
                               scenario_.combat.retarget_period_ticks;
  const std::int32_t reach =
      std::max(range, chases(units.order.task_of(unit)) ? type.sight_subcm : 0) + closing;
  const Vec2 position = units.position[unit];
  // The nearest is no further than the one it knows, unless that one is now hidden.
  const std::int32_t known_distance =
      known != kNoUnit ? length(units.position[known] - position) : reach;
  Slot nearest = kNoUnit;
  if (known_distance < reach)
    nearest = enemies_.nearest_enemy(unit, position, known_distance, units, field.obstacles);
  if (nearest == kNoUnit)
    nearest = enemies_.nearest_enemy(unit, position, reach, units, field.obstacles);
  return nearest;
}

bool Targeting::aim_at_obstacle(Slot unit, const Field& field) {
  engagements_.set(unit, {});
  const Units& units = field.units;
  const ObstacleMap& obstacles = field.obstacles;
  const UnitType& type = scenario_.type(units.type_of(unit));
  const Barrier* barrier = obstacles.find(ObstacleId{units.order.quarry[unit]});
  if (barrier == nullptr || !type.weapon) return false;
  const Vec2 from = units.position[unit];
  const SurfaceOffset surface = barrier->shape.offset_of(from);
  const std::int32_t shaft_extent =
      std::abs(extent_along(half_shaft(type, units.facing[unit]), surface.outward));
  // Obstacles hold a body off by its radius to within rounding, which a range of 0 must bridge.
  const std::int32_t gap = surface.distance_subcm - shaft_extent - type.radius_subcm - kSubcmPerCm;
  const Vec2 face =
      bounds::kWorld.nearest_to(from - along(surface.outward, surface.distance_subcm));
  if (gap > type.weapon->range_subcm + type.radius_subcm) return false;
  // Short of the face, which a neighbouring wall may overlap.
  const Vec2 before_face =
      face + along(surface.outward, std::min(type.radius_subcm, surface.distance_subcm));
  if (is_screened(obstacles, from, before_face, type, barrier->layers, barrier->id)) return false;
  const Engaged stance = gap <= type.weapon->range_subcm ? Engaged::kInReach : Engaged::kFree;
  engagements_.set(unit, {stance, face - from});
  return true;
}

}  // namespace phalanx::sim::version1
