#include "sim/rules/fields/checks.h"
#include "sim/rules/fields/type_fields.h"
#include "sim/rules/footprint.h"

namespace phalanx::sim {
namespace {

void check_weapon(const RuleChecker& check, const Scenario& scenario, const Weapon& weapon) {
  check_fields(check, scenario, weapon);
  check.require(weapon.windup_ticks <= weapon.cooldown_ticks, "windup_s",
                "is longer than cooldown_s, which includes it");
  check.require(weapon.area != DamageArea::kBeam || weapon.delivery == Delivery::kInstant, "area",
                "a beam must have instant delivery");
}

}  // namespace

void check_unit_type(const RuleChecker& check, const Scenario& scenario, const UnitType& type) {
  check_fields(check, scenario, type);
  check.require(
      type.half_length_subcm <= std::int64_t{bounds::kMaxHalfLengthRadii} * type.radius_subcm,
      "half_length_cm", "is more than 16 times radius_cm");
  check.list_fits(type.armour_milli, std::ssize(scenario.damage_types), "armour");
  if (type.weapon) check_weapon(check.under("weapon"), scenario, *type.weapon);
  if (check.passed()) {
    check.at_most(cells_per_body(type, scenario.grid), bounds::kMaxCellsPerBody, "radius_cm",
                  "grid cells under one body (raise grid.cell_size_cm)");
  }
}

}  // namespace phalanx::sim
