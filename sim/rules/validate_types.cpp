#include "sim/rules/footprint.h"
#include "sim/rules/rule_checker.h"

namespace phalanx::sim {
namespace {

void check_weapon(const RuleChecker& check, const Scenario& scenario, const Weapon& weapon) {
  check.within(weapon.damage_milli, bounds::kDamageMilli, "damage");
  check.indexes(weapon.damage_type, scenario.damage_types, "damage_type");
  check.within(weapon.range_subcm, bounds::kReachSubcm, "range_cm");
  check.within(weapon.cooldown_ticks, bounds::kPeriodTicks, "cooldown_s");
  check.within(weapon.windup_ticks, bounds::kDurationTicks, "windup_s");
  check.require(weapon.windup_ticks <= weapon.cooldown_ticks, "windup_s",
                "is longer than cooldown_s, which includes it");
  check.within(weapon.target_layers, bounds::kLayers, "target_layers");

  check.known(weapon.delivery, Delivery::kHoming, "delivery");
  check.within(weapon.projectile_speed_subcm_per_tick, bounds::kProjectileSpeedSubcmPerTick,
               "projectile_speed_cm_s");
  check.within(weapon.scatter_subcm, bounds::kAreaSubcm, "scatter_cm");
  check.known(weapon.area, DamageArea::kBeam, "area");
  check.within(weapon.area_radius_subcm, bounds::kAreaSubcm, "area_radius_cm");
  check.require(weapon.area != DamageArea::kBeam || weapon.delivery == Delivery::kInstant, "area",
                "a beam must have instant delivery");

  check.within(weapon.critical_chance_milli, bounds::kShareMilli, "critical_chance");
  check.within(weapon.critical_multiplier_milli, bounds::kMultiplierMilli, "critical_multiplier");
  check.within(weapon.knockback_subcm_per_tick, bounds::kSpeedSubcmPerTick, "knockback_cm_s");
  check.within(weapon.burn_milli_per_tick, bounds::kDamageMilli, "burn_per_s");
  check.within(weapon.burn_ticks, bounds::kDurationTicks, "burn_s");
  check.within(weapon.slow_milli, bounds::kShareMilli, "slow");
  check.within(weapon.slow_ticks, bounds::kDurationTicks, "slow_s");
}

}  // namespace

void check_unit_type(const RuleChecker& check, const Scenario& scenario, const UnitType& type) {
  check.name(type.name, "");
  check.within(type.radius_subcm, bounds::kRadiusSubcm, "radius_cm");
  check.within(type.half_length_subcm, bounds::kHalfLengthSubcm, "half_length_cm");
  check.require(
      type.half_length_subcm <= std::int64_t{bounds::kMaxHalfLengthRadii} * type.radius_subcm,
      "half_length_cm", "is more than 16 times radius_cm");
  check.within(type.mass_milli, bounds::kMassMilli, "mass");
  check.within(type.layers, bounds::kLayers, "layers");
  check.within(type.speed_subcm_per_tick, bounds::kSpeedSubcmPerTick, "speed_cm_s");
  check.within(type.acceleration_subcm_per_tick2, bounds::kAccelerationSubcmPerTick2,
               "acceleration_cm_s2");
  check.within(type.turn_q16_per_tick, bounds::kTurnQ16PerTick, "turn_deg_s");
  check.within(type.health_milli, bounds::kHealthMilli, "health");
  check.list_fits(type.armour_milli, std::ssize(scenario.damage_types), "armour");
  for (const std::int32_t share : type.armour_milli)
    check.within(share, bounds::kShareMilli, "armour");
  check.within(type.sight_subcm, bounds::kReachSubcm, "sight_cm");
  check.within(type.corpse_ticks, bounds::kDurationTicks, "corpse_s");
  check.within(type.cost, bounds::kCost, "cost");
  if (type.weapon) check_weapon(check.under("weapon"), scenario, *type.weapon);
  if (check.passed()) {
    check.at_most(cells_per_body(type, scenario.grid), bounds::kMaxCellsPerBody, "radius_cm",
                  "grid cells under one body (raise grid.cell_size_cm)");
  }
}

}  // namespace phalanx::sim
