#include "sim/rules/fields/checks.h"
#include "sim/rules/fields/game_fields.h"
#include "sim/rules/footprint.h"

namespace phalanx::sim {
namespace {

void check_blow(const RuleChecker& check, const Scenario& scenario, const Weapon& weapon) {
  check_fields(check, scenario, weapon);
  check.require(weapon.windup_ticks <= weapon.cooldown_ticks, "windup_s",
                "is longer than cooldown_s, which includes it");
  check.require(weapon.area != DamageArea::kBeam || weapon.delivery == Delivery::kInstant, "area",
                "a beam must have instant delivery");
  check.require(weapon.min_range_subcm <= weapon.range_subcm, "min_range_cm",
                "is more than range_cm");
}

void check_weapon(const RuleChecker& check, const Scenario& scenario, const Weapon& weapon) {
  constexpr std::string_view kNotForWeapons =
      "is for abilities, since a weapon is aimed at enemies; give the type an ability with "
      "automatic = true";
  check_blow(check, scenario, weapon);
  check.require(weapon.heal_milli == 0, "heal", kNotForWeapons);
  check.require(weapon.affects != Affects::kFriends, "affects", kNotForWeapons);
}

}  // namespace

void check_ability(const RuleChecker& check, const Scenario& scenario, const Ability& ability) {
  constexpr std::string_view kOnlyForWeapons = "is for weapons, and has no meaning in an ability";
  const Weapon& effect = ability.effect;
  check_fields(check, scenario, ability);
  check_blow(check, scenario, effect);
  check.require(effect.windup_ticks == 0, "windup_s", kOnlyForWeapons);
  check.require(effect.ammunition == 0, "ammunition", kOnlyForWeapons);
  check.require(effect.arc_q16 == kFullTurnQ16, "arc_deg", kOnlyForWeapons);
  check.require(effect.charge_milli == 0, "charge", kOnlyForWeapons);
  check.require(effect.brace_milli == 0, "brace", kOnlyForWeapons);
  check.require(ability.target != AbilityTarget::kSelf || effect.delivery == Delivery::kInstant,
                "delivery", "must be instant while the target is self");
}

void check_unit_type(const RuleChecker& check, const Scenario& scenario, const UnitType& type) {
  check_fields(check, scenario, type);
  check.require(
      type.half_length_subcm <= std::int64_t{bounds::kMaxHalfLengthRadii} * type.radius_subcm,
      "half_length_cm", "is more than 16 times radius_cm");
  check.list_fits(type.armour_milli, std::ssize(scenario.damage_types), "armour");
  check.require(type.weapon || type.other_weapons.empty(), "weapons", "lacks a first weapon");
  for (std::int32_t index = 0; index < type.weapon_count(); ++index) {
    const Weapon& weapon = type.weapon_at(index);
    check_weapon(
        weapon.name.empty() ? check.under("weapon") : check.under("weapons").under(weapon.name),
        scenario, weapon);
  }
  for (const Aura& aura : type.auras) check_fields(check.under("auras"), scenario, aura);
  if (type.morale) check_fields(check.under("morale"), scenario, *type.morale);
  if (check.passed()) {
    check.at_most(cells_per_body(type, scenario.grid), bounds::kMaxCellsPerBody, "radius_cm",
                  "grid cells under one body (raise grid.cell_size_cm)");
  }
}

}  // namespace phalanx::sim
