#include <algorithm>

#include "config/reader/suggestion.h"
#include "config/scenario/sections.h"

namespace phalanx::config {
namespace {

namespace bounds = sim::bounds;

// A damage type exists because a weapon deals it.
std::int32_t read_damage_type(const Value& value, std::vector<std::string>& damage_types) {
  const std::string name = read_name(value);
  if (name.empty()) return 0;
  const auto index =
      std::find(damage_types.begin(), damage_types.end(), name) - damage_types.begin();
  if (index == bounds::kMaxDamageTypes) {
    value.fail("more than " + std::to_string(bounds::kMaxDamageTypes) + " damage types");
    return 0;
  }
  if (index == std::ssize(damage_types)) damage_types.push_back(name);
  return static_cast<std::int32_t>(index);
}

void read_delivery(const Value& table, const TickScales& scales, sim::Weapon& weapon) {
  weapon.delivery =
      read_id<sim::Delivery>(table["delivery"], {"instant", "straight", "ballistic", "homing"})
          .value_or(sim::Delivery::kInstant);
  const Value speed = table["projectile_speed_cm_s"];
  weapon.projectile_speed_subcm_per_tick =
      read_quantity(speed, scales.cm_per_s, bounds::kProjectileSpeedSubcmPerTick, 3000);
  weapon.scatter_subcm = read_quantity(table["scatter_cm"], kCm, bounds::kAreaSubcm, 0);
  if (weapon.delivery == sim::Delivery::kInstant && speed.present()) {
    speed.warn("has no effect while delivery is \"instant\"");
  }

  weapon.area = read_id<sim::DamageArea>(table["area"], {"point", "radial", "beam"})
                    .value_or(sim::DamageArea::kPoint);
  const bool has_area = weapon.area != sim::DamageArea::kPoint;
  const Value radius = table["area_radius_cm"].required_if(has_area);
  weapon.area_radius_subcm = read_quantity(radius, kCm, bounds::kAreaSubcm, 0);
  if (!has_area && radius.present()) radius.warn("has no effect while area is \"point\"");
}

void read_side_effects(const Value& table, const TickScales& scales, sim::Weapon& weapon) {
  weapon.critical_chance_milli =
      read_quantity(table["critical_chance"], kThousandths, bounds::kShareMilli, 0);
  weapon.critical_multiplier_milli =
      read_quantity(table["critical_multiplier"], kThousandths, bounds::kMultiplierMilli, 2);
  weapon.knockback_subcm_per_tick =
      read_quantity(table["knockback_cm_s"], scales.cm_per_s, bounds::kSpeedSubcmPerTick, 0);

  weapon.burn_milli_per_tick =
      read_quantity(table["burn_per_s"], scales.thousandths_per_s, bounds::kDamageMilli, 0);
  weapon.burn_ticks = read_quantity(table["burn_s"].required_if(weapon.burn_milli_per_tick > 0),
                                    scales.seconds, bounds::kDurationTicks, 0);
  weapon.slow_milli = read_quantity(table["slow"], kThousandths, bounds::kShareMilli, 0);
  weapon.slow_ticks = read_quantity(table["slow_s"].required_if(weapon.slow_milli > 0),
                                    scales.seconds, bounds::kDurationTicks, 0);
}

sim::Weapon read_weapon(const Value& table, Draft& draft) {
  sim::Weapon weapon;
  weapon.damage_milli = read_quantity(table["damage"], kThousandths, bounds::kDamageMilli, 10);
  weapon.damage_type = read_damage_type(table["damage_type"], draft.scenario.damage_types);
  weapon.range_subcm = read_quantity(table["range_cm"], kCm, bounds::kReachSubcm, 30);
  weapon.cooldown_ticks = read_period_ticks(table["cooldown_s"], draft.scales, 1);
  weapon.windup_ticks =
      read_quantity(table["windup_s"], draft.scales.seconds, bounds::kDurationTicks, 0);
  weapon.target_layers = read_layers(table["target_layers"], draft, sim::kAllLayers);
  read_delivery(table, draft.scales, weapon);
  read_side_effects(table, draft.scales, weapon);
  return weapon;
}

void read_body(const Value& table, const Draft& draft, sim::UnitType& type) {
  type.radius_subcm = read_quantity(table["radius_cm"].required(), kCm, bounds::kRadiusSubcm, 1);
  type.half_length_subcm = read_quantity(table["half_length_cm"], kCm, bounds::kHalfLengthSubcm, 0);
  type.mass_milli = read_quantity(table["mass"], kThousandths, bounds::kMassMilli, 1);
  type.immovable = table["immovable"].boolean().value_or(false);
  type.layers = read_layers(table["layers"], draft, sim::kGroundLayer);
}

void read_movement(const Value& table, const TickScales& scales, sim::UnitType& type) {
  type.speed_subcm_per_tick = read_quantity(table["speed_cm_s"], scales.cm_per_s,
                                            bounds::kSpeedSubcmPerTick, type.immovable ? 0 : 400);
  // Any speed within a tick, or half a turn in one, is already instant: more means the same.
  type.acceleration_subcm_per_tick2 = std::min(
      read_quantity(table["acceleration_cm_s2"], scales.cm_per_s2, bounds::kIdOrNone, 1200),
      bounds::kAccelerationSubcmPerTick2.max);
  type.turn_q16_per_tick =
      std::min(read_quantity(table["turn_deg_s"], scales.degrees_per_s, bounds::kId, 720),
               bounds::kTurnQ16PerTick.max);
  type.avoidance = table["avoidance"].boolean().value_or(false);
}

sim::UnitType read_unit_type(const Value& table, Draft& draft) {
  sim::UnitType type;
  type.name = read_entry_name(table);
  read_body(table, draft, type);
  read_movement(table, draft.scales, type);
  type.health_milli = read_quantity(table["health"], kThousandths, bounds::kHealthMilli, 100);
  if (table["weapon"].present()) type.weapon = read_weapon(table["weapon"], draft);
  const std::int32_t range_subcm = type.weapon ? type.weapon->range_subcm : 0;
  type.sight_subcm = read_quantity(table["sight_cm"], kCm, bounds::kReachSubcm)
                         .value_or(std::max(bounds::cm(1500), range_subcm));
  type.corpse_ticks =
      read_quantity(table["corpse_s"], draft.scales.seconds, bounds::kDurationTicks, 5);
  type.cost = read_whole(table["cost"], bounds::kCost).value_or(1);
  return type;
}

std::vector<std::int32_t> read_armour(const Value& table,
                                      const std::vector<std::string>& damage_types) {
  std::vector<std::int32_t> armour_milli;
  for (const Value& entry : table.entries(bounds::kMaxDamageTypes)) {
    const std::int32_t share = read_quantity(entry, kThousandths, bounds::kShareMilli, 0);
    const auto found = std::find(damage_types.begin(), damage_types.end(), entry.key());
    if (found == damage_types.end()) {
      entry.fail("no weapon has this damage_type" + suggestion_for(entry.key(), damage_types));
      continue;
    }
    armour_milli.resize(damage_types.size());
    armour_milli[found - damage_types.begin()] = share;
  }
  return armour_milli;
}

}  // namespace

void read_unit_types(const Value& root, Draft& draft) {
  const std::vector<Value> tables = root["types"].entries(bounds::kMaxTypes);
  std::vector<sim::UnitType>& types = draft.scenario.types;
  for (const Value& table : tables) {
    types.push_back(read_unit_type(table, draft));
    draft.types.push_back(table.key());
  }
  for (std::size_t i = 0; i < tables.size(); ++i) {
    types[i].armour_milli = read_armour(tables[i]["armour"], draft.scenario.damage_types);
  }
}

}  // namespace phalanx::config
