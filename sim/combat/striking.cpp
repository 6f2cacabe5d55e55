#include "sim/combat/striking.h"

#include <cstdlib>

#include "sim/combat/target_search.h"
#include "sim/kernels/lanes.h"
#include "sim/physics/body_rules.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::sim {

std::optional<ObstacleFace> nearest_face(const ObstacleMap& obstacles, ObstacleId id, Vec2 from) {
  std::optional<ObstacleFace> nearest;
  for (const Barrier& piece : obstacles.pieces(id)) {
    const SurfaceOffset offset = piece.shape.offset_of(from);
    if (nearest && offset.distance_subcm >= nearest->offset.distance_subcm) continue;
    nearest = {&piece,
               bounds::kWorld.nearest_to(from - along(offset.outward, offset.distance_subcm)),
               offset};
  }
  return nearest;
}

ObstacleId obstacle_to_break(const Army& army, Slot unit) {
  const Units& units = army.state.units;
  const std::int32_t breach = army.troops.conduct.breach[unit];
  const bool is_ordered = units.order.task_of(unit) == Task::kAttackObstacle;
  return ObstacleId{breach == 0 && is_ordered ? units.order.quarry[unit] : breach};
}

Striking::Striking(const Army& army, SimdLevel simd)
    : army_(army), has_weapons_(has_weapons(army.scenario)), plain_(army, simd) {}

void Striking::update(std::span<const Slot> targets, const Sight& sight, Workers& workers) {
  const Units& units = army_.state.units;
  engagements_.resize(units.size());
  if (!has_weapons_) return;
  attacks_.fill_by_chunk(workers, units.size(), [&](SlotRange slots, std::vector<Attack>& attacks) {
    for_each_batch(slots, [&](SlotRange batch) {
      Lanes marks;
      plain_.engage(batch, targets, sight, engagements_, marks);
      for_each_marked(batch, marks, [&](Slot unit, std::int32_t /*mark*/) {
        if (army_.type_of(unit).weapon) update_unit(unit, targets[raw(unit)], sight, attacks);
      });
    });
  });
}

void Striking::update_unit(Slot unit, Slot target, const Sight& sight,
                           std::vector<Attack>& attacks) {
  Units& units = army_.state.units;
  UnitConduct& conduct = army_.troops.conduct;
  std::int32_t& strike_tick = units.strike_tick[unit];
  const bool was_wound_up = strike_tick != 0 && strike_tick <= army_.now();
  if (was_wound_up) strike_tick = 0;
  const bool is_ready = strike_tick == 0 && units.ready_tick[unit] <= army_.now();

  Aim aim = target != kNoUnit ? aim_at_unit(unit, target, sight) : Aim{};
  // What stands between them is looked at only when it matters: as a blow begins, and as it lands.
  if (((is_ready && aim.can_begin) || (was_wound_up && aim.can_land)) &&
      !has_clear_shot(unit, target, sight)) {
    conduct.shot_blocked[unit] = 1;
    aim = aim_at_unit(unit, target, sight);
  }
  const ObstacleId obstacle = obstacle_to_break(army_, unit);
  if (obstacle != ObstacleId{} && aim.engagement.stance != Engaged::kInReach) {
    const Aim at_wall = aim_at_obstacle(unit, obstacle, sight);
    if (at_wall.engagement.stance == Engaged::kInReach || (at_wall.can_land && target == kNoUnit))
      aim = at_wall;
  }
  engagements_.set(unit, aim.engagement);

  if (was_wound_up) strike(unit, aim, attacks);
  const Vec2 to_target = aim.engagement.to_target;
  if (is_ready && aim.can_begin && !(was_wound_up && has_one_shot_left(unit)) &&
      is_within_arc(*army_.type_of(unit).weapon, units.facing[unit], to_target) &&
      begin_blow(unit, to_target)) {
    strike(unit, aim, attacks);
  }
}

void Striking::strike(Slot unit, const Aim& aim, std::vector<Attack>& attacks) const {
  const Units& units = army_.state.units;
  UnitConduct& conduct = army_.troops.conduct;
  Attack attack{unit, aim.unit != kNoUnit ? std::optional(aim.unit) : std::nullopt, aim.obstacle,
                units.position[unit] + aim.engagement.to_target,
                aim.unit != kNoUnit ? conduct.charge_speed[unit] : 0};
  std::int32_t blows = 1 + conduct.extra_blows[unit];
  if (army_.stats != nullptr) {
    attack.weapon = army_.stats->of(unit).weapon;
    attack.boost_milli = army_.stats->of(unit).damage_milli - kMilli;
    blows = std::min(blows, army_.stats->arms().ammunition(unit, attack.weapon).value_or(blows));
  }
  if (aim.can_land) attacks.insert(attacks.end(), blows, attack);
  conduct.charge_speed[unit] = conduct.extra_blows[unit] = 0;
}

// Shots are counted after this pass.
bool Striking::has_one_shot_left(Slot unit) const {
  return army_.stats != nullptr &&
         army_.stats->arms().ammunition(unit, army_.stats->of(unit).weapon) == 1;
}

bool Striking::has_clear_shot(Slot unit, Slot target, const Sight& sight) const {
  const Units& units = army_.state.units;
  return sight.has_clear_shot(army_.type_of(unit), units.position[unit],
                              sight.mark_of(army_.type_of(target), units.position[target]));
}

// What a cooldown has over whole ticks is carried to the next, so the rate is right on average.
bool Striking::begin_blow(Slot unit, Vec2 to_target) const {
  constexpr int kTickBits = 16;
  Units& units = army_.state.units;
  UnitConduct& conduct = army_.troops.conduct;
  const UnitType& type = army_.type_of(unit);
  const Weapon& weapon = *type.weapon;
  const std::int64_t cooldown_q16 =
      (std::int64_t{weapon.cooldown_ticks} << kTickBits) + weapon.cooldown_remainder_q16;
  std::int64_t until_ready_q16 = conduct.reload_carry[unit] + cooldown_q16;
  conduct.extra_blows[unit] = 0;
  for (; until_ready_q16 >> kTickBits == 0; until_ready_q16 += cooldown_q16)
    ++conduct.extra_blows[unit];
  const auto cooldown_ticks = static_cast<std::int32_t>(until_ready_q16 >> kTickBits);
  conduct.reload_carry[unit] = static_cast<std::int32_t>(until_ready_q16 % (1 << kTickBits));
  units.ready_tick[unit] = army_.now() + cooldown_ticks;

  const bool can_charge = weapon.charge_milli > 0 && !shoots(type);
  const std::int32_t speed =
      can_charge ? extent_along(units.velocity[unit], direction_of(to_target)) : 0;
  conduct.charge_speed[unit] =
      2 * speed > type.speed_subcm_per_tick ? std::min(speed, type.speed_subcm_per_tick) : 0;
  const std::int32_t windup_ticks = std::min(weapon.windup_ticks, cooldown_ticks);
  if (windup_ticks > 0) units.strike_tick[unit] = army_.now() + windup_ticks;
  return windup_ticks == 0;
}

Striking::Aim Striking::aim_at_unit(Slot unit, Slot target, const Sight& sight) const {
  const Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  const UnitType& type = army_.type_of(unit);
  const UnitType& target_type = army_.type_of(target);
  const Vec2 to_target = units.position[target] - units.position[unit];
  const Pursuit pursuit = conduct.pursuit_of(unit);

  const std::int32_t high_ground =
      sight.high_ground_subcm(type, units.position[unit], units.position[target]);
  const std::int32_t reach = reach_subcm(type, target_type) + high_ground;
  const std::int64_t centres_squared = length_squared(to_target);
  std::int64_t gap_squared = centres_squared;
  const std::int32_t shafts = type.half_length_subcm + target_type.half_length_subcm;
  if (shafts > 0 && centres_squared <= square(reach + type.radius_subcm + shafts)) {
    gap_squared = std::min(gap_squared,
                           length_squared(offset_between(shaft_of(army_.scenario, units, unit),
                                                         shaft_of(army_.scenario, units, target))));
  }
  const bool is_open = conduct.shot_blocked[unit] == 0;
  // A blow that has been wound up still lands on a target that has drawn back by a radius.
  Aim aim{{Engaged::kFree, to_target},
          target,
          {},
          is_open && gap_squared <= square(reach),
          is_open && gap_squared <= square(reach + type.radius_subcm)};
  const std::int32_t sight_subcm =
      Sight::range_of_sight_subcm(type) + target_type.bound_subcm() + high_ground;
  if (type.weapon->min_range_subcm > 0 &&
      is_too_near(*type.weapon,
                  length(to_target) - type.bound_subcm() - target_type.bound_subcm())) {
    aim.can_begin = false;
    if (pursuit != Pursuit::kStand && can_walk(type)) aim.engagement.stance = Engaged::kFleeing;
  } else if (pursuit == Pursuit::kFlee) {
    aim.engagement.stance = Engaged::kFleeing;  // and shoots as it goes
  } else if (aim.can_begin) {
    aim.engagement.stance = Engaged::kInReach;
  } else if (pursuit == Pursuit::kChase ||
             (pursuit == Pursuit::kChaseInSight && centres_squared <= square(sight_subcm))) {
    aim.engagement.stance = Engaged::kChasing;
  }
  return aim;
}

Striking::Aim Striking::aim_at_obstacle(Slot unit, ObstacleId obstacle, const Sight& sight) const {
  const Units& units = army_.state.units;
  const UnitType& type = army_.type_of(unit);
  const Vec2 from = units.position[unit];
  const std::optional<ObstacleFace> face = nearest_face(sight.obstacles(), obstacle, from);
  if (!face) return {};
  const SurfaceOffset& surface = face->offset;
  const std::int32_t shaft_extent =
      std::abs(extent_along(half_shaft(type, units.facing[unit]), surface.outward));
  // Obstacles hold a body off by its radius to within rounding, which a range of 0 must bridge.
  const std::int32_t gap = surface.distance_subcm - shaft_extent - type.radius_subcm - kSubcmPerCm;
  if (gap > type.weapon->range_subcm + type.radius_subcm) return {};
  // Short of the face, which a neighbouring wall may overlap.
  Mark mark = sight.mark_at(
      face->point + along(surface.outward, std::min(type.radius_subcm, surface.distance_subcm)), 0,
      obstacle);
  mark.layers = face->barrier->layers;
  if (!sight.shot_arrives(type, from, mark)) return {};
  const Engaged stance = gap <= type.weapon->range_subcm ? Engaged::kInReach : Engaged::kFree;
  return {{stance, face->point - from}, kNoUnit, obstacle, stance == Engaged::kInReach, true};
}

}  // namespace phalanx::sim
