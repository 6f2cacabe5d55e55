#include "sim/game/automatic_casts.h"

#include <algorithm>

#include "sim/combat/weapon_traits.h"
#include "sim/math/stagger.h"
#include "sim/rules/weapon_use.h"
#include "sim/state/troop_state.h"

namespace phalanx::sim {
namespace {

bool summons_beside_the_caster(const Ability& ability) {
  return ability.summon && ability.target == AbilityTarget::kSelf;
}

// Help is summoned when an enemy is near.
bool is_prompted_by_friends(const Ability& ability) {
  return is_for_friends(ability.effect) && !summons_beside_the_caster(ability);
}

bool is_for_the_caster_alone(const Ability& ability) {
  return ability.target == AbilityTarget::kSelf && ability.effect.area == DamageArea::kPoint &&
         is_prompted_by_friends(ability);
}

}  // namespace

AutomaticCasts::AutomaticCasts(const GameParts& parts, Casting& casting)
    : parts_(parts), casting_(casting) {
  const Scenario& scenario = parts.scenario;
  for (const UnitType& type : scenario.types)
    largest_bound_subcm_ = std::max(largest_bound_subcm_, type.bound_subcm());
  for (std::size_t index = 0; index < scenario.abilities.size(); ++index) {
    if (!scenario.abilities[index].automatic) continue;
    Habit& habit = habits_.emplace_back(Habit{static_cast<AbilityId>(index)});
    for (const UnitType& type : scenario.types)
      habit.by_type.push_back(std::ranges::count(type.abilities, habit.ability) > 0);
  }
}

// A friend needs healing when it is hurt, and anything else when it has an enemy to fight.
bool AutomaticCasts::calls_for(const Ability& ability, Slot unit) const {
  const Units& units = parts_.state.units;
  const Weapon& effect = ability.effect;
  const UnitType& type = parts_.type_of(unit);
  if ((effect.target_layers & type.layers) == 0) return false;
  if (summons_beside_the_caster(ability)) return true;
  const bool is_hurt =
      units.health[unit] < type.health_milli && !parts_.stats.of(unit).is_unfinished;
  if (is_for_friends(effect) ? effect.heal_milli > 0 && is_hurt : harms(effect)) return true;
  const bool is_in_need = !is_for_friends(effect) || units.target[unit] != 0;
  if (ability.summon && is_in_need) return true;
  return std::ranges::any_of(effect.statuses, [&](StatusId status) {
    const bool heals = parts_.scenario.statuses[raw(status)].health_milli_per_tick > 0;
    return (heals ? is_hurt : is_in_need) && parts_.stats.statuses().can_have(unit, status) &&
           (parts_.stats.of(unit).status_bits >> raw(status) & 1U) == 0;
  });
}

void AutomaticCasts::take_census(const Ability& ability) {
  const Units& units = parts_.state.units;
  sides_.resize(units.size());
  for_each_chunk(parts_.workers, units.size(), [&](SlotRange slots, std::size_t /*worker*/) {
    for (const Slot unit : slots) {
      sides_[raw(unit)] = calls_for(ability, unit)
                              ? static_cast<std::uint16_t>(raw(parts_.alliance_of(unit)))
                              : Census::kLeftOut;
    }
  });
  census_.build(units.position.x.values(), units.position.y.values(), sides_);
}

std::optional<Slot> AutomaticCasts::nearest_subject(Slot caster, AbilityId id, const Sight& sight) {
  const Ability& ability = parts_.scenario.abilities[raw(id)];
  const Weapon& effect = ability.effect;
  const bool is_friendly = is_prompted_by_friends(ability);
  const TroopState* troops = parts_.troops.troop_state();
  if (!is_friendly && troops != nullptr && troops->conduct.stance_of(caster) == Stance::kHoldFire)
    return std::nullopt;
  std::vector<std::uint16_t> alliances;
  for (std::int32_t side = 0; side < std::ssize(parts_.scenario.alliances); ++side) {
    if ((side == raw(parts_.alliance_of(caster))) == is_friendly)
      alliances.push_back(static_cast<std::uint16_t>(side));
  }
  const UnitType& type = parts_.type_of(caster);
  const Vec2 position = parts_.state.units.position[caster];
  const bool bursts = ability.target == AbilityTarget::kSelf && effect.area == DamageArea::kRadial;
  std::int32_t range = bursts ? effect.area_radius_subcm - type.bound_subcm() : effect.range_subcm;
  if (summons_beside_the_caster(ability) && range == 0) range = type.sight_subcm;
  std::int32_t reach = range + type.bound_subcm() + largest_bound_subcm_;
  std::optional<Slot> nearest;
  census_.search(alliances, position, reach, near_, [&](const Census::Cell& cell) {
    for (const Census::Member& member : census_.members(cell)) {
      if (length_squared(member.position - position) > square(reach)) continue;
      const Slot unit = slot_at(member.row);
      const std::int32_t gap = casting_.gap_subcm({caster, id, unit, member.position});
      if (gap > range || is_too_near(effect, gap) || sides_[member.row] == Census::kLeftOut ||
          (!is_friendly &&
           !sight.has_line_of_sight(type, position,
                                    sight.mark_of(parts_.type_of(unit), member.position)))) {
        continue;
      }
      nearest = unit;
      reach = std::max(0, length(member.position - position) - 1);
    }
    return true;
  });
  return nearest;
}

void AutomaticCasts::follow(const Habit& habit, const Sight& sight) {
  const Units& units = parts_.state.units;
  const Stagger turns(parts_.state.tick(), parts_.scenario.combat.retarget_period_ticks);
  const Ability& ability = parts_.scenario.abilities[raw(habit.ability)];
  bool has_census = false;
  for (const Slot caster : units.slots()) {
    if (!turns.is_due(units.uid(caster)) || !habit.by_type[units.type[caster]] ||
        !casting_.is_ready(caster, habit.ability) || !casting_.can_cast(caster, habit.ability)) {
      continue;
    }
    if (is_for_the_caster_alone(ability)) {
      if (calls_for(ability, caster))
        casting_.perform({caster, habit.ability, caster, units.position[caster]});
      continue;
    }
    if (!std::exchange(has_census, true)) take_census(ability);
    const std::optional<Slot> subject = nearest_subject(caster, habit.ability, sight);
    if (!subject) continue;
    // Those who look in the same tick do not all help the same friend.
    if (is_prompted_by_friends(ability)) sides_[raw(*subject)] = Census::kLeftOut;
    const Slot unit = ability.target == AbilityTarget::kSelf ? caster : *subject;
    casting_.perform({caster, habit.ability,
                      ability.target == AbilityTarget::kPoint ? std::nullopt : std::optional(unit),
                      units.position[unit]});
  }
}

void AutomaticCasts::update(const Sight& sight) {
  for (const Habit& habit : habits_) follow(habit, sight);
}

}  // namespace phalanx::sim
