#include "sim/game/casting.h"

#include <algorithm>

#include "sim/combat/impact.h"
#include "sim/game/placement.h"
#include "sim/rules/weapon_use.h"
#include "sim/unit_events.h"

namespace phalanx::sim {
namespace {

// A caster is sent after its target again once that has moved this far.
constexpr std::int32_t kTargetDriftSubcm = bounds::cm(300);

}  // namespace

Casting::Intent::Intent(const Scenario& scenario, Units& units)
    : ability(units, "cast_ability", bounds::index_below(scenario.abilities.size() + 1)),
      target(units, "cast_target", bounds::kIdOrNone),
      at(units, "cast_at", bounds::kPositionSubcm),
      is_walking(units, "walks_to_cast", bounds::kFlag) {}

Casting::Casting(const GameParts& parts, Treasury& treasury, const Morale& morale)
    : parts_(parts), treasury_(treasury), morale_(morale) {
  for (const Ability& ability : parts.scenario.abilities) {
    ready_ticks_.emplace_back(parts.state.units, "ability_" + ability.name + "_ready_tick",
                              bounds::kFutureTick);
  }
  if (!ready_ticks_.empty()) intent_ = std::make_unique<Intent>(parts.scenario, parts.state.units);
}

Done Casting::can_cast(Slot unit, AbilityId ability) const {
  const Ability& rules = rules_of(ability);
  if (!parts_.stats.of(unit).can_act || morale_.is_routing(unit))
    return tl::make_unexpected("the caster cannot act just now");
  if (const std::int32_t wait_ticks = ready_ticks_[raw(ability)][unit] - parts_.now();
      wait_ticks > 0) {
    const std::int32_t seconds = (wait_ticks - 1) / parts_.scenario.tick_rate_hz + 1;
    return tl::unexpected(rules.name + " is ready again in " + std::to_string(seconds) + " s");
  }
  return treasury_.can_pay(parts_.state.units.team_of(unit), rules.price_milli);
}

std::int32_t Casting::gap_subcm(const Cast& cast) const {
  return length(cast.at - parts_.state.units.position[cast.caster]) -
         parts_.type_of(cast.caster).bound_subcm() -
         (cast.unit ? parts_.type_of(*cast.unit).bound_subcm() : 0);
}

Done Casting::can_reach(const Cast& cast) const {
  const Ability& rules = rules_of(cast.ability);
  if (rules.target == AbilityTarget::kSelf) return {};
  if (rules.summon && !cast.unit && !has_footing(parts_, *rules.summon, cast.at))
    return tl::make_unexpected("it has no room there: the ground is in the way");
  if (is_too_near(rules.effect, gap_subcm(cast)))
    return tl::unexpected("that is too near for " + rules.name);
  if (gap_subcm(cast) > rules.effect.range_subcm && !can_walk(parts_.type_of(cast.caster)))
    return tl::unexpected("that is out of range for " + rules.name);
  return {};
}

Done Casting::check_target(TeamId team, const Ability& ability, std::optional<Slot> target) const {
  if (!target) return tl::make_unexpected("its target is gone");
  const bool is_friend = parts_.alliance_of(*target) == parts_.scenario.alliance_of(team);
  if (!includes(ability.effect.affects, is_friend))
    return tl::unexpected(ability.name +
                          (is_friend ? " is cast on enemies" : " is cast on friends"));
  if ((ability.effect.target_layers & parts_.type_of(*target).layers) == 0)
    return tl::unexpected(ability.name + " cannot be cast on " + parts_.type_of(*target).name);
  return {};
}

Done Casting::order(const TeamOrder& order, std::span<const Slot> units) {
  const Units& table = parts_.state.units;
  Cast cast{
      .ability = find_named<AbilityId>(parts_.scenario.abilities, order.order.custom_name).value(),
      .at = order.order.to_subcm};
  const Ability& ability = rules_of(cast.ability);
  if (ability.target == AbilityTarget::kUnit) {
    cast.unit = table.find(order.order.target);
    if (Done valid = check_target(order.team, ability, cast.unit); !valid) return valid;
    cast.at = table.position[cast.unit.value()];
  }

  Done hindrance = tl::unexpected("none of these units has " + ability.name);
  std::vector<Slot> casters;
  for (const Slot unit : units) {
    if (std::ranges::count(parts_.type_of(unit).abilities, cast.ability) == 0) continue;
    cast.caster = unit;
    hindrance = can_cast(unit, cast.ability).and_then([&] { return can_reach(cast); });
    if (hindrance) casters.push_back(unit);
  }
  if (casters.empty()) return hindrance;
  if (ability.target != AbilityTarget::kSelf && !ability.together) {
    casters = {std::ranges::min(casters, {}, [&](Slot unit) {
      return std::pair(intent_->ability[unit] != 0, length_squared(table.position[unit] - cast.at));
    })};
  }
  call_off(casters);
  for (const Slot unit : casters) {
    intent_->ability[unit] = raw(cast.ability) + 1;
    intent_->target[unit] = cast.unit ? table.key()[*cast.unit] : 0;
    intent_->at.set(unit, cast.at);
  }
  return {};
}

void Casting::call_off(std::span<const Slot> units) {
  if (!intent_) return;
  for (const Slot unit : units) {
    if (intent_->is_walking[unit] != 0 && !morale_.is_routing(unit))
      parts_.troops.give({.kind = OrderKind::kStop}, {&unit, 1});
    intent_->ability[unit] = intent_->target[unit] = intent_->is_walking[unit] = 0;
    intent_->at.set(unit, {});
  }
}

void Casting::update(std::vector<Refusal>& refusals) {
  attacks_.clear();
  if (!intent_) return;
  std::array<bool, bounds::kMaxTeams> is_told{};
  for (const Slot unit : parts_.state.units.slots()) {
    if (intent_->ability[unit] == 0) continue;
    const tl::expected<bool, std::string> has_cast = pursue(unit);
    if (has_cast == false) continue;
    call_off({&unit, 1});
    const TeamId team = parts_.state.units.team_of(unit);
    if (!has_cast && !std::exchange(is_told[raw(team)], true))
      refusals.push_back({team, OrderKind::kCast, std::nullopt, has_cast.error()});
  }
}

tl::expected<bool, std::string> Casting::pursue(Slot unit) {
  const Units& units = parts_.state.units;
  Cast cast{unit, AbilityId{intent_->ability[unit] - 1}, std::nullopt, intent_->at[unit]};
  const Ability& ability = rules_of(cast.ability);
  if (ability.target != AbilityTarget::kPoint) {
    cast.unit =
        ability.target == AbilityTarget::kSelf ? unit : units.find_key(intent_->target[unit]);
    if (!cast.unit) return tl::make_unexpected("its target is gone");
    cast.at = units.position[*cast.unit];
  }
  if (Done able = can_cast(unit, cast.ability).and_then([&] { return can_reach(cast); }); !able)
    return tl::unexpected(able.error());
  if (gap_subcm(cast) <= ability.effect.range_subcm) {
    perform(cast);
    return true;
  }
  const bool has_arrived = intent_->is_walking[unit] != 0 && units.arrived[unit] != 0;
  if (has_arrived && cast.at == intent_->at[unit])
    return tl::unexpected("the caster cannot get near enough for " + ability.name);
  if (intent_->is_walking[unit] == 0 || has_arrived ||
      length_squared(cast.at - intent_->at[unit]) > square(kTargetDriftSubcm)) {
    parts_.troops.give({.kind = OrderKind::kMove, .to_subcm = cast.at}, {&unit, 1});
    intent_->at.set(unit, cast.at);
    intent_->is_walking[unit] = 1;
  }
  return false;
}

void Casting::perform(const Cast& cast) {
  const Units& units = parts_.state.units;
  const Ability& ability = rules_of(cast.ability);
  const TeamId team = units.team_of(cast.caster);
  treasury_.pay(team, ability.price_milli);
  ready_ticks_[raw(cast.ability)][cast.caster] = parts_.now() + ability.effect.cooldown_ticks;
  const Attack& attack = attacks_.emplace_back(
      Attack{.attacker = cast.caster,
             .unit = cast.unit,
             .at = cast.at,
             .weapon = bounds::kMaxWeapons + raw(cast.ability),
             .boost_milli = parts_.stats.of(cast.caster).damage_milli - kMilli});

  Event event = Source::of(units, attack)
                    .caused(cast.unit ? event_about(EventKind::kCast, units, *cast.unit)
                                      : Event{EventKind::kCast});
  event.at_subcm = cast.at;
  event.from_subcm = units.position[cast.caster];
  event.object = raw(cast.ability);
  parts_.events.push_back(event);

  if (!ability.summon) return;
  const Vec2 heading = cast.at - event.from_subcm;
  if (auto squad = squad_beside(parts_, team, *ability.summon, ability.summon_count, cast.at,
                                cast.unit ? parts_.type_of(*cast.unit).bound_subcm() : 0,
                                heading == Vec2{} ? units.facing[cast.caster] : heading)) {
    parts_.spawns.add(*std::move(squad));
  }
}

}  // namespace phalanx::sim
