#include "sim/stats/arms.h"

#include <algorithm>

namespace phalanx::sim {

Arms::Arms(const Scenario& scenario, Units& units) : scenario_(scenario), units_(units) {
  for (const UnitType& type : scenario.types) {
    if (type.weapon_count() > 1 && !wielded_)
      wielded_.emplace(units, "wielded_weapon", Range{0, bounds::kMaxWeapons - 1});
    for (std::int32_t weapon = 0; weapon < type.weapon_count(); ++weapon) {
      while (type.weapon_at(weapon).ammunition > 0 && std::ssize(shots_fired_) <= weapon) {
        shots_fired_.emplace_back(units, "shots_fired_" + std::to_string(shots_fired_.size()),
                                  bounds::kAmmunition);
      }
    }
  }
}

std::optional<std::int32_t> Arms::wielded(Slot unit) const {
  const std::int32_t count = scenario_.type(units_.type_of(unit)).weapon_count();
  const std::int32_t chosen = wielded_ ? (*wielded_)[unit] : 0;
  if (chosen < count && is_usable(unit, chosen)) return chosen;
  for (std::int32_t weapon = 0; weapon < count; ++weapon) {
    if (is_usable(unit, weapon)) return weapon;
  }
  return std::nullopt;
}

std::optional<std::int32_t> Arms::ammunition(Slot unit, std::int32_t weapon) const {
  const std::int32_t full = scenario_.type(units_.type_of(unit)).weapon_at(weapon).ammunition;
  if (full == 0) return std::nullopt;
  return std::max(0, full - shots_fired_[weapon][unit]);
}

bool Arms::spend_shot(Slot unit, std::int32_t weapon) {
  const std::int32_t left = ammunition(unit, weapon).value_or(0);
  if (left > 0) ++shots_fired_[weapon][unit];
  return left == 1;
}

void Arms::refill(Slot unit) {
  for (Column& fired : shots_fired_) fired[unit] = 0;
}

}  // namespace phalanx::sim
