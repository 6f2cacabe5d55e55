#include "sim/combat/damage.h"

#include "sim/math/random.h"
#include "sim/parallel/workers.h"
#include "sim/unit_events.h"

namespace phalanx::sim {
namespace {

std::int32_t after_armour(std::int32_t damage_milli, const Weapon& weapon, const UnitType& victim) {
  const bool armoured = weapon.damage_type < std::ssize(victim.armour_milli);
  return scale(damage_milli, kMilli - (armoured ? victim.armour_milli[weapon.damage_type] : 0),
               kMilli);
}

// Effects do not stack: the strongest and the latest end both count.
void prolong(std::int32_t& strength, std::int32_t& end_tick, std::int32_t new_strength,
             std::int32_t duration_ticks, Tick tick) {
  if (new_strength == 0 || duration_ticks == 0) return;
  strength = std::max(strength, new_strength);
  end_tick = std::max(end_tick, raw(tick) + duration_ticks);
}

}  // namespace

Blow roll_blow(const Scenario& scenario, const Source& source, Tick tick, std::int32_t victim_key) {
  const Weapon& weapon = source.weapon(scenario);
  constexpr Purpose kCritical("critical hit");
  if (!Random(scenario.seed, tick)
           .chance(weapon.critical_chance_milli, source.uid, kCritical.numbered(victim_key))) {
    return {weapon.damage_milli, false};
  }
  const std::int64_t damage =
      std::int64_t{weapon.damage_milli} * weapon.critical_multiplier_milli / kMilli;
  return {static_cast<std::int32_t>(std::min<std::int64_t>(damage, bounds::kDamageMilli.max)),
          true};
}

void knock(Slot unit, Vec2 change_subcm_per_tick, const BodyRules& bodies, Units& units) {
  const std::int32_t limit = bodies.limits(units.type[unit]).knocked_speed_subcm_per_tick;
  const Vec2 change =
      Rect::around({}, bounds::kPositionSubcm.max).nearest_to(change_subcm_per_tick);
  units.velocity.set(unit, limit_length(units.velocity[unit] + change, limit));
}

void apply_hit(const Hit& hit, const Scenario& scenario, const BodyRules& bodies, Tick tick,
               Units& units, std::vector<Event>& events) {
  const Weapon& weapon = hit.source.weapon(scenario);
  const Slot unit = hit.unit;
  const UnitType& victim = scenario.type(units.type_of(unit));
  const Blow blow = roll_blow(scenario, hit.source, tick, units.key()[unit]);

  Event event = hit.source.caused(event_about(EventKind::kHit, units, unit));
  event.from_subcm = hit.from;
  event.amount_milli = after_armour(blow.damage_milli, weapon, victim);
  event.critical = blow.critical;
  events.push_back(event);

  units.health[unit] = std::max(0, units.health[unit] - event.amount_milli);
  prolong(units.burn_per_tick[unit], units.burn_end_tick[unit],
          after_armour(weapon.burn_milli_per_tick, weapon, victim), weapon.burn_ticks, tick);
  prolong(units.slow_milli[unit], units.slow_end_tick[unit], weapon.slow_milli, weapon.slow_ticks,
          tick);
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
