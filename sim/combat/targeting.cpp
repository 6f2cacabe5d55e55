#include "sim/combat/targeting.h"

#include "sim/math/random.h"
#include "sim/movement/stall.h"
#include "sim/physics/body_rules.h"

namespace phalanx::sim {
namespace {

bool chases(Task task) { return task == Task::kAttackMove || task == Task::kPatrol; }

bool is_screened(const ObstacleMap& obstacles, Vec2 from, Vec2 to, const UnitType& attacker,
                 std::int32_t target_layers, ObstacleId except) {
  return obstacles.any_meets(from, to, 0, [&](const Barrier& barrier) {
    return barrier.id != except && screens(barrier, attacker, target_layers);
  });
}

// A target that flees excuses a chaser from gaining on it. One that is being carried along by the
// crowd does not.
bool is_held_up(Slot chaser, Slot target, std::int32_t top_speed, const Units& units) {
  const Vec2 heading = units.position[target] - units.position[chaser];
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
  if (!has_weapons_) return;
  enemies_.rebuild(units, workers);
  engagements_.resize(units.size());
  const Stagger retarget(tick, scenario_.combat.retarget_period_ticks);
  attacks_.fill(workers, units.size(), [&](Slot unit, std::vector<Attack>& attacks) {
    const std::optional<Weapon>& weapon = scenario_.type(units.type_of(unit)).weapon;
    engagements_[raw(unit)] = {};
    if (!weapon) return;

    const Aim aim = choose_aim(unit, tick, retarget, obstacles, units);
    engagements_[raw(unit)] = aim.engagement;
    const bool in_reach = aim.engagement.stance == Stance::kInReach;
    if (run_timers(unit, *weapon, in_reach, tick, units) && aim.blow_can_land) {
      attacks.push_back(aim.attack);
    }
  });
}

Targeting::Aim Targeting::choose_aim(Slot unit, Tick tick, const Stagger& retarget,
                                     const ObstacleMap& obstacles, Units& units) const {
  const Task task = units.order.task_of(unit);
  if (task == Task::kAttackObstacle) return aim_at_obstacle(unit, obstacles, units);
  std::int32_t& target_uid = units.target[unit];
  if (task == Task::kAttackUnit) target_uid = units.order.quarry[unit];
  std::optional<Slot> target = target_uid == 0 ? std::nullopt : units.find_key(target_uid);
  const auto aim_at_target = [&] {
    return target ? aim_at_unit(unit, *target, obstacles, units) : Aim{};
  };
  if (task == Task::kAttackUnit) return aim_at_target();

  // Friendly fire allows an order to attack a friend, which must not outlast the order.
  if (target &&
      scenario_.alliance_of(units.team_of(*target)) == scenario_.alliance_of(units.team_of(unit)))
    target.reset();
  // ready_tick is 0 until the unit's first tick.
  const bool must_look = units.ready_tick[unit] == 0 || (target_uid != 0 && !target);
  units.ready_tick[unit] = std::max(units.ready_tick[unit], 1);
  Aim aim = aim_at_target();
  if (must_look ||
      (retarget.is_due(units.uid(unit)) && aim.engagement.stance != Stance::kInReach)) {
    target = find_nearest(unit, target, obstacles, units);
    aim = aim_at_target();
  }
  const std::optional<Weapon>& weapon = scenario_.type(units.type_of(unit)).weapon;
  const bool draws_now = aim.engagement.stance == Stance::kInReach &&
                         units.strike_tick[unit] == 0 && units.ready_tick[unit] <= raw(tick);
  if (draws_now && weapon && weapon->delivery != Delivery::kInstant) {
    aim = spread_fire(unit, aim, tick, obstacles, units);
    target = aim.attack.unit;
  }
  target_uid = target ? units.key()[*target] : 0;
  return aim;
}

// A search looks as much further as an enemy can come before the next. So whose turn comes first
// does not decide who strikes first.
std::optional<Slot> Targeting::find_nearest(Slot unit, std::optional<Slot> known,
                                            const ObstacleMap& obstacles,
                                            const Units& units) const {
  const UnitType& type = scenario_.type(units.type_of(unit));
  const std::int32_t range = type.bound_subcm() + (type.weapon ? type.weapon->range_subcm : 0);
  const std::int32_t closing = (type.speed_subcm_per_tick + top_speed_subcm_per_tick_) *
                               scenario_.combat.retarget_period_ticks;
  const std::int32_t reach =
      std::max(range, chases(units.order.task_of(unit)) ? type.sight_subcm : 0) + closing;
  const Vec2 position = units.position[unit];
  // The nearest is no further than the one it knows, unless that one is now hidden.
  if (known && length(units.position[*known] - position) < reach) {
    const auto found = enemies_.nearest_enemy(
        unit, position, length(units.position[*known] - position), units, obstacles);
    if (found) return found;
  }
  return enemies_.nearest_enemy(unit, position, reach, units, obstacles);
}

// Missiles are long in the air, so a whole volley at the nearest enemy would be wasted on one man.
// Each shot goes to the enemy nearest to a random point around that one.
Targeting::Aim Targeting::spread_fire(Slot unit, Aim aim, Tick tick, const ObstacleMap& obstacles,
                                      const Units& units) const {
  const auto prefer = [&](std::optional<Slot> other) {
    const Aim other_aim = other ? aim_at_unit(unit, *other, obstacles, units) : Aim{};
    if (other_aim.engagement.stance == Stance::kInReach) aim = other_aim;
  };
  prefer(find_nearest(unit, aim.attack.unit, obstacles, units));
  const std::int32_t spread = length(aim.engagement.to_target) / 4;
  constexpr Purpose kSpread("spread of a volley");
  const Vec2 offset = Random(scenario_.seed, tick).offset_within(spread, units.uid(unit), kSpread);
  prefer(enemies_.nearest_enemy(unit, aim.attack.at + offset, length(offset), units, obstacles));
  return aim;
}

Targeting::Aim Targeting::aim_at_unit(Slot unit, Slot target, const ObstacleMap& obstacles,
                                      const Units& units) const {
  const UnitType& type = scenario_.type(units.type_of(unit));
  const UnitType& target_type = scenario_.type(units.type_of(target));
  if (!type.weapon || (type.weapon->target_layers & target_type.layers) == 0) return {};
  const bool marches_past = units.order.task_of(unit) == Task::kMove && units.arrived[unit] == 0;
  if (marches_past) return {};
  const Vec2 from = units.position[unit];
  const Vec2 to = units.position[target];
  // A blow that has been wound up still lands on a target that has drawn back by this much.
  const std::int32_t lunge = type.radius_subcm;
  const bool can_land =
      within_gap(scenario_, units, unit, target, type.weapon->range_subcm + lunge);
  const bool in_sight =
      chases(units.order.task_of(unit)) &&
      length_squared(to - from) <= square(type.sight_subcm + target_type.bound_subcm());
  if (!can_land && !in_sight) return {};
  if (!obstacles.empty() && is_screened(obstacles, from, to, type, target_type.layers, {}))
    return {};

  Aim aim{{Stance::kFree, to - from}, {unit, target, {}, to}, can_land};
  if (can_land && within_gap(scenario_, units, unit, target, type.weapon->range_subcm)) {
    aim.engagement.stance = Stance::kInReach;
  } else if (in_sight && (obstacles.empty() || !obstacles.blocks_walk(from, to, 0, type.layers))) {
    aim.engagement.stance = Stance::kChasing;
    aim.engagement.held_up = is_held_up(unit, target, type.speed_subcm_per_tick, units);
  }
  return aim;
}

Targeting::Aim Targeting::aim_at_obstacle(Slot unit, const ObstacleMap& obstacles,
                                          const Units& units) const {
  const UnitType& type = scenario_.type(units.type_of(unit));
  const Barrier* barrier = obstacles.find(ObstacleId{units.order.quarry[unit]});
  if (barrier == nullptr || !type.weapon) return {};
  const Vec2 from = units.position[unit];
  const SurfaceOffset surface = barrier->shape.offset_of(from);
  const std::int32_t shaft_extent =
      std::abs(extent_along(half_shaft(type, units.facing[unit]), surface.outward));
  // Obstacles hold a body off by its radius to within rounding, which a range of 0 must bridge.
  const std::int32_t gap = surface.distance_subcm - shaft_extent - type.radius_subcm - kSubcmPerCm;
  const Vec2 face =
      bounds::kWorld.nearest_to(from - along(surface.outward, surface.distance_subcm));
  if (gap > type.weapon->range_subcm + type.radius_subcm) return {};
  // Short of the face, which a neighbouring wall may overlap.
  const Vec2 before_face =
      face + along(surface.outward, std::min(type.radius_subcm, surface.distance_subcm));
  if (is_screened(obstacles, from, before_face, type, barrier->layers, barrier->id)) return {};
  const Stance stance = gap <= type.weapon->range_subcm ? Stance::kInReach : Stance::kFree;
  return {{stance, face - from}, {unit, std::nullopt, barrier->id, face}, true};
}

}  // namespace phalanx::sim
