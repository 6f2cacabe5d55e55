#include "sim/stats/profile.h"

#include <algorithm>

namespace phalanx::sim {
namespace {

void multiply_within(Range range, std::int32_t& value, std::int32_t factor_milli) {
  value = range.nearest_to(std::int64_t{value} * factor_milli / kMilli);
}

void add_within(Range range, std::int32_t& value, std::int32_t change) {
  value = range.nearest_to(std::int64_t{value} + change);
}

void add_stack(const Status& status, Profile& profile) {
  multiply_within(bounds::kSpeedFactorMilli, profile.speed_milli, status.speed_milli);
  multiply_within(bounds::kFactorMilli, profile.damage_milli, status.damage_milli);
  multiply_within(bounds::kFactorMilli, profile.range_milli, status.range_milli);
  multiply_within(bounds::kFactorMilli, profile.damage_taken_milli, status.damage_taken_milli);
  add_within(bounds::kHealthChangeMilli, profile.health_milli_per_tick,
             status.health_milli_per_tick);
  add_within(bounds::kMoraleChangeMilli, profile.morale_milli, status.morale_milli);
  Amounts& income = profile.type.income_milli_per_s;
  income.resize(std::max(income.size(), status.income_milli_per_s.size()));
  for (std::size_t resource = 0; resource < status.income_milli_per_s.size(); ++resource)
    add_within(bounds::kIncomeMilli, income[resource], status.income_milli_per_s[resource]);
}

void change_rate_of_fire(Weapon& weapon, std::int32_t rate_milli) {
  if (rate_milli == kMilli) return;
  constexpr std::int64_t kTickQ16 = 1 << 16;
  const std::int64_t cooldown_q16 =
      (weapon.cooldown_ticks * kTickQ16 + weapon.cooldown_remainder_q16) * kMilli / rate_milli;
  weapon.cooldown_ticks = bounds::kPeriodTicks.nearest_to((cooldown_q16 + kTickQ16 / 2) / kTickQ16);
  weapon.cooldown_remainder_q16 =
      bounds::kCooldownRemainderQ16.nearest_to(cooldown_q16 - weapon.cooldown_ticks * kTickQ16);
  weapon.windup_ticks =
      bounds::kDurationTicks.nearest_to(std::int64_t{weapon.windup_ticks} * kMilli / rate_milli);
}

Weapon weapon_in_hand(const UnitType& type, const Circumstances& circumstances) {
  Weapon weapon = type.weapon_at(circumstances.weapon);
  for (std::int32_t other = 0; other < type.weapon_count(); ++other) {
    if ((circumstances.spent_weapons >> other & 1U) != 0) continue;
    weapon.target_layers |= type.weapon_at(other).target_layers;
    weapon.min_range_subcm =
        std::min(weapon.min_range_subcm, type.weapon_at(other).min_range_subcm);
  }
  return weapon;
}

}  // namespace

Profile::Profile(const Scenario& scenario, const Circumstances& circumstances)
    : type(scenario.type(circumstances.type)),
      weapon(circumstances.weapon),
      is_unfinished(circumstances.is_unfinished) {
  std::int32_t attack_rate_milli = kMilli;
  for (std::size_t status = 0; status < scenario.statuses.size(); ++status) {
    for (int stack = 0; stack < circumstances.stacks[status]; ++stack) {
      status_bits |= std::uint64_t{1} << status;
      add_stack(scenario.statuses[status], *this);
      multiply_within(bounds::kFactorMilli, attack_rate_milli,
                      scenario.statuses[status].attack_rate_milli);
    }
  }
  can_act = attack_rate_milli > 0 && !is_unfinished;
  if (is_unfinished) type.income_milli_per_s.clear();
  const bool is_spent = (circumstances.spent_weapons >> weapon & 1U) != 0;
  if (attack_rate_milli == 0 || is_unfinished || is_spent || !type.weapon) {
    type.weapon.reset();
  } else {
    Weapon held = weapon_in_hand(type, circumstances);
    multiply_within(bounds::kDamageMilli, held.damage_milli, damage_milli);
    multiply_within(bounds::kReachSubcm, held.range_subcm, range_milli);
    change_rate_of_fire(held, attack_rate_milli);
    type.weapon = std::move(held);
  }
  type.other_weapons.clear();
}

}  // namespace phalanx::sim
