#include "sim/stats/profile.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

namespace phalanx::sim {
namespace {

void multiply_within(Range range, std::int32_t& value, std::int32_t factor_milli) {
  value = range.nearest_to(std::int64_t{value} * factor_milli / kMilli);
}

// What all of a unit's stacks come to. Only the totals are held to their bounds, or the result
// would depend on the order of the statuses.
class Stacks {
 public:
  Stacks(const Scenario& scenario, const Circumstances& circumstances) {
    for (std::size_t status = 0; status < scenario.statuses.size(); ++status) {
      if (circumstances.stacks[status] > 0)
        held_.emplace_back(&scenario.statuses[status], circumstances.stacks[status]);
    }
  }

  std::int32_t product_within(Range range, std::int32_t Status::*factor_milli) const {
    constexpr std::int64_t kMostMilli =
        std::numeric_limits<std::int64_t>::max() / bounds::kFactorMilli.max;
    std::int64_t product_milli = kMilli;
    // Those above 1 go first, so that rounding does not wipe out a product that they would restore.
    for (const bool raises : {true, false}) {
      for (const auto& [status, count] : held_) {
        if ((status->*factor_milli > kMilli) != raises) continue;
        for (std::int32_t stack = 0; stack < count; ++stack)
          product_milli = std::min(kMostMilli, product_milli * (status->*factor_milli) / kMilli);
      }
    }
    return range.nearest_to(product_milli);
  }

  template <class Change>
  std::int32_t sum_within(Range range, std::int64_t sum, const Change& change) const {
    for (const auto& [status, count] : held_)
      sum += std::int64_t{count} * std::invoke(change, *status);
    return range.nearest_to(sum);
  }

  void add_income(Amounts& income_milli_per_s) const {
    for (const auto& [status, count] : held_) {
      income_milli_per_s.resize(
          std::max(income_milli_per_s.size(), status->income_milli_per_s.size()));
    }
    for (std::size_t resource = 0; resource < income_milli_per_s.size(); ++resource) {
      income_milli_per_s[resource] =
          sum_within(bounds::kIncomeMilli, income_milli_per_s[resource], [&](const Status& status) {
            const Amounts& change = status.income_milli_per_s;
            return resource < change.size() ? change[resource] : 0;
          });
    }
  }

 private:
  std::vector<std::pair<const Status*, std::int32_t>> held_;
};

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
  for (std::size_t status = 0; status < scenario.statuses.size(); ++status) {
    if (circumstances.stacks[status] > 0) status_bits |= std::uint64_t{1} << status;
  }
  const Stacks stacks(scenario, circumstances);
  speed_milli = stacks.product_within(bounds::kSpeedFactorMilli, &Status::speed_milli);
  damage_milli = stacks.product_within(bounds::kFactorMilli, &Status::damage_milli);
  range_milli = stacks.product_within(bounds::kFactorMilli, &Status::range_milli);
  damage_taken_milli = stacks.product_within(bounds::kFactorMilli, &Status::damage_taken_milli);
  health_milli_per_tick =
      stacks.sum_within(bounds::kHealthChangeMilli, 0, &Status::health_milli_per_tick);
  morale_milli = stacks.sum_within(bounds::kMoraleChangeMilli, 0, &Status::morale_milli);
  stacks.add_income(type.income_milli_per_s);
  const std::int32_t attack_rate_milli =
      stacks.product_within(bounds::kFactorMilli, &Status::attack_rate_milli);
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
