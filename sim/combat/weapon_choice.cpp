#include "sim/combat/weapon_choice.h"

namespace phalanx::sim {

void WeaponChoice::update(std::span<const Slot> targets, Workers& workers) {
  if (!stats_.arms().offers_a_choice()) return;
  const Units& units = army_.state.units;
  changes_.fill(workers, units.size(), [&](Slot unit, std::vector<Change>& changes) {
    const UnitType& type = army_.scenario.type(units.type_of(unit));
    if (type.other_weapons.empty() || units.strike_tick[unit] != 0) return;
    const std::optional<std::int32_t> best = best_weapon(unit, type, targets[raw(unit)]);
    if (best && *best != stats_.of(unit).weapon) changes.push_back({unit, *best});
  });
  changes_.for_each([&](const Change& change) { stats_.wield(change.unit, change.weapon); });
}

std::optional<std::int32_t> WeaponChoice::best_weapon(Slot unit, const UnitType& type,
                                                      Slot target) const {
  const Units& units = army_.state.units;
  const bool has_target = target != kNoUnit;
  const std::int32_t gap = has_target ? length(units.position[target] - units.position[unit]) -
                                            type.bound_subcm() - army_.type_of(target).bound_subcm()
                                      : bounds::kAny.max;
  const std::int32_t layers = has_target ? army_.type_of(target).layers : kAllLayers;
  std::optional<std::int32_t> longest;
  for (std::int32_t index = 0; index < type.weapon_count(); ++index) {
    const Weapon& weapon = type.weapon_at(index);
    if (!stats_.arms().is_usable(unit, index) || (weapon.target_layers & layers) == 0 ||
        is_too_near(weapon, gap)) {
      continue;
    }
    if (gap <= std::int64_t{weapon.range_subcm} * stats_.of(unit).range_milli / kMilli)
      return index;
    if (!longest || weapon.range_subcm > type.weapon_at(*longest).range_subcm) longest = index;
  }
  return longest;
}

}  // namespace phalanx::sim
