#include <algorithm>

#include "config/scenario/field_reader.h"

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

// What rounding to whole ticks lost. A cooldown of 0 still means one blow a tick.
std::int32_t read_cooldown_remainder_q16(const Value& seconds, std::int32_t cooldown_ticks,
                                         const Draft& draft) {
  constexpr std::int64_t kTickQ16 = 1 << 16;
  const std::optional<std::int64_t> exact_q16 = seconds.scaled(
      kTickQ16 * draft.scenario.tick_rate_hz, 1, 0, kTickQ16 * bounds::kPeriodTicks.max);
  if (exact_q16.value_or(0) == 0) return 0;
  const std::int64_t remainder_q16 = *exact_q16 - kTickQ16 * cooldown_ticks;
  constexpr sim::Range kRange = bounds::kCooldownRemainderQ16;
  if (remainder_q16 < kRange.min)
    seconds.warn("is under a sixteenth of a tick, and counts as that");
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(remainder_q16, kRange.min, kRange.max));
}

// The keys that matter only beside another.
void match_weapon_keys(const Value& table, const sim::Weapon& weapon) {
  const Value speed = table["projectile_speed_cm_s"];
  if (weapon.delivery == sim::Delivery::kInstant && speed.present()) {
    speed.warn("has no effect while delivery is \"instant\"");
  }
  const bool has_area = weapon.area != sim::DamageArea::kPoint;
  const Value radius = table["area_radius_cm"].required_if(has_area);
  if (!has_area && radius.present()) radius.warn("has no effect while area is \"point\"");
  table["burn_s"].require_if(weapon.burn_milli_per_tick > 0);
  table["slow_s"].require_if(weapon.slow_milli > 0);
}

}  // namespace

sim::Weapon read_weapon(const Value& table, Draft& draft, bool fallbacks) {
  sim::Weapon weapon;
  read_fields(table, draft, weapon);
  if (!fallbacks && !table["damage"].present()) weapon.damage_milli = 0;
  if (!fallbacks && !table["range_cm"].present()) weapon.range_subcm = 0;
  weapon.damage_type = read_damage_type(table["damage_type"], draft.scenario.damage_types);
  if (draft.scenario.rules_version >= 2) {
    weapon.cooldown_remainder_q16 =
        read_cooldown_remainder_q16(table["cooldown_s"], weapon.cooldown_ticks, draft);
  }
  match_weapon_keys(table, weapon);
  return weapon;
}

}  // namespace phalanx::config
