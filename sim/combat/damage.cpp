#include "sim/combat/damage.h"

#include "sim/math/random.h"
#include "sim/math/turning.h"
#include "sim/parallel/workers.h"
#include "sim/rules/weapon_use.h"
#include "sim/unit_events.h"

namespace phalanx::sim {
namespace {

std::int32_t held_to_most_damage(std::int64_t damage_milli) {
  return static_cast<std::int32_t>(std::min<std::int64_t>(damage_milli, bounds::kDamageMilli.max));
}

std::int32_t multiplied(std::int32_t damage_milli, std::int32_t factor_milli) {
  return held_to_most_damage(std::int64_t{damage_milli} * factor_milli / kMilli);
}

// The weapon's charge for each unit of mass times m/s.
std::int32_t charge_damage_milli(const Hit& hit, const Scenario& scenario) {
  const std::int32_t speed_milli = scale(
      hit.charge_subcm_per_tick, std::int64_t{scenario.tick_rate_hz} * kMilli, bounds::cm(100));
  return multiplied(multiplied(hit.source.weapon(scenario).charge_milli, speed_milli),
                    scenario.type(hit.source.type).mass_milli);
}

// What the side that a blow comes from makes of it: within 60 degrees of the front or the rear, or
// else a flank. A shield goes where the body itself faces.
std::int32_t after_direction(std::int32_t damage_milli, Vec2 toward_blow, Vec2 front, Vec2 facing,
                             const UnitType& victim, const CombatRules& rules) {
  const std::int32_t frontal = extent_along(toward_blow, front);
  if (frontal < kCosine60 && toward_blow != Vec2{}) {
    damage_milli = multiplied(damage_milli, frontal <= kCosine120 ? rules.rear_multiplier_milli
                                                                  : rules.flank_multiplier_milli);
  }
  if (victim.shield_milli == 0) return damage_milli;
  const bool shielded =
      victim.shield_arc_q16 == kFullTurnQ16 ||
      extent_along(toward_blow, facing) >= direction_at(victim.shield_arc_q16 / 2).x;
  return shielded ? multiplied(damage_milli, kMilli - victim.shield_milli) : damage_milli;
}

bool is_braced(Slot unit, const UnitType& type, Vec2 toward_blow, Vec2 front, const Units& units) {
  return bracing_weapon(type) && extent_along(toward_blow, front) >= kCosine60 &&
         length_squared(units.velocity[unit]) <= square(type.speed_subcm_per_tick / 2);
}

void take_health(Event hit, Slot unit, HitRules* rules, Units& units, std::vector<Event>& events) {
  if (rules != nullptr) hit.amount_milli = rules->damage_milli_of(hit, unit);
  units.health[unit] = std::max(0, units.health[unit] - hit.amount_milli);
  events.push_back(hit);
}

// The charger runs onto the spears, and is stopped.
void turn_charge_back(const Hit& hit, std::int32_t charge_milli, const Scenario& scenario,
                      HitRules* rules, Units& units, std::vector<Event>& events) {
  const auto charger = units.find(hit.source.uid);
  if (!charger) return;
  Source spear = Source::of(units, hit.unit);
  spear.weapon_index = bracing_weapon(scenario.type(spear.type)).value();
  const Weapon& weapon = spear.weapon(scenario);
  Event event = spear.caused(event_about(EventKind::kHit, units, *charger));
  event.from_subcm = units.position[hit.unit];
  event.amount_milli = after_armour(multiplied(charge_milli, weapon.brace_milli), weapon,
                                    scenario.type(hit.source.type));
  take_health(event, *charger, rules, units, events);
  units.velocity.set(*charger, {});
}

// Effects do not stack: the strongest and the latest end both count.
void prolong(std::int32_t& strength, std::int32_t& end_tick, std::int32_t new_strength,
             std::int32_t duration_ticks, Tick tick) {
  if (new_strength == 0 || duration_ticks == 0) return;
  strength = std::max(strength, new_strength);
  end_tick = std::max(end_tick, raw(tick) + duration_ticks);
}

}  // namespace

std::int32_t after_armour(std::int32_t damage_milli, const Weapon& weapon, const UnitType& victim) {
  const bool armoured = weapon.damage_type < std::ssize(victim.armour_milli);
  return scale(damage_milli, kMilli - (armoured ? victim.armour_milli[weapon.damage_type] : 0),
               kMilli);
}

Blow roll_blow(const Scenario& scenario, const Source& source, Tick tick, std::int32_t victim_key) {
  const Weapon& weapon = source.weapon(scenario);
  const std::int32_t damage_milli = multiplied(weapon.damage_milli, kMilli + source.boost_milli);
  constexpr Purpose kCritical("critical hit");
  if (!Random(scenario.seed, tick)
           .chance(weapon.critical_chance_milli, source.uid, kCritical.numbered(victim_key))) {
    return {damage_milli, false};
  }
  return {multiplied(damage_milli, weapon.critical_multiplier_milli), true};
}

void knock(Slot unit, Vec2 change_subcm_per_tick, const BodyRules& bodies, Units& units) {
  const std::int32_t limit = bodies.limits(units.type[unit]).knocked_speed_subcm_per_tick;
  const Vec2 change =
      Rect::around({}, bounds::kPositionSubcm.max).nearest_to(change_subcm_per_tick);
  units.velocity.set(unit, limit_length(units.velocity[unit] + change, limit));
}

void apply_healing(const Hit& hit, const Scenario& scenario, Units& units,
                   std::vector<Event>& events) {
  std::int32_t& health = units.health[hit.unit];
  Event event = hit.source.caused(event_about(EventKind::kHeal, units, hit.unit));
  event.from_subcm = hit.from;
  event.amount_milli = std::min(hit.source.weapon(scenario).heal_milli,
                                scenario.type(event.unit_type).health_milli - health);
  if (health == 0 || event.amount_milli <= 0) return;
  health += event.amount_milli;
  events.push_back(event);
}

void apply_hit(const Hit& hit, const Exposure& exposure, const Scenario& scenario,
               const BodyRules& bodies, HitRules* rules, Tick tick, Units& units,
               std::vector<Event>& events) {
  const Weapon& weapon = hit.source.weapon(scenario);
  const Slot unit = hit.unit;
  const UnitType& victim = scenario.type(units.type_of(unit));
  const Blow blow = roll_blow(scenario, hit.source, tick, units.key()[unit]);
  const Vec2 toward_blow = direction_of(hit.dealt_from - units.position[unit]);
  const bool charges = hit.charge_subcm_per_tick > 0;
  const bool braced = charges && is_braced(unit, victim, toward_blow, exposure.front, units);
  const std::int32_t charge_milli = charges ? charge_damage_milli(hit, scenario) : 0;
  std::int32_t damage_milli =
      held_to_most_damage(std::int64_t{blow.damage_milli} + (braced ? 0 : charge_milli));
  damage_milli = after_direction(damage_milli, toward_blow, exposure.front, units.facing[unit],
                                 victim, scenario.combat);
  if (strikes_from_afar(weapon))
    damage_milli = multiplied(damage_milli, kMilli - exposure.cover_milli);

  Event event = hit.source.caused(event_about(EventKind::kHit, units, unit));
  event.from_subcm = hit.from;
  event.amount_milli = after_armour(damage_milli, weapon, victim);
  event.critical = blow.critical;
  take_health(event, unit, rules, units, events);

  prolong(units.burn_per_tick[unit], units.burn_end_tick[unit],
          after_armour(weapon.burn_milli_per_tick, weapon, victim), weapon.burn_ticks, tick);
  prolong(units.slow_milli[unit], units.slow_end_tick[unit], weapon.slow_milli, weapon.slow_ticks,
          tick);
  if (braced) return turn_charge_back(hit, charge_milli, scenario, rules, units, events);
  if (charges) {
    // The speed that the two would share if they stuck together.
    const std::int64_t mass_milli = scenario.type(hit.source.type).mass_milli;
    knock(unit,
          along(-toward_blow,
                scale(hit.charge_subcm_per_tick, mass_milli, mass_milli + victim.mass_milli)),
          bodies, units);
  }
  if (weapon.knockback_subcm_per_tick > 0) {
    const std::int32_t speed =
        scale(weapon.knockback_subcm_per_tick, kMilli, std::max(victim.mass_milli, kMilli));
    knock(unit, along(direction_of(units.position[unit] - hit.from), speed), bodies, units);
  }
}

void run_lasting_effects(Tick tick, Units& units, Workers& workers) {
  for_each_chunk(workers, units.size(), [&](SlotRange slots, std::size_t /*worker*/) {
    for (const Slot unit : slots) {
      if ((units.burn_end_tick[unit] | units.slow_end_tick[unit]) == 0) continue;
      units.health[unit] = std::max(0, units.health[unit] - units.burn_per_tick[unit]);
      if (units.burn_end_tick[unit] <= raw(tick))
        units.burn_per_tick[unit] = units.burn_end_tick[unit] = 0;
      if (units.slow_end_tick[unit] <= raw(tick))
        units.slow_milli[unit] = units.slow_end_tick[unit] = 0;
    }
  });
}

}  // namespace phalanx::sim
