#include "sim/combat/weapon_choice.h"

#include "sim/combat/striking.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::sim {

void WeaponChoice::update(std::span<const Slot> targets, const ObstacleMap& obstacles,
                          Workers& workers) {
  if (!stats_.arms().offers_a_choice()) return;
  const Units& units = army_.state.units;
  changes_.fill(workers, units.size(), [&](Slot unit, std::vector<Change>& changes) {
    const UnitType& type = army_.scenario.type(units.type_of(unit));
    if (type.other_weapons.empty() || units.strike_tick[unit] != 0) return;
    const std::optional<std::int32_t> best =
        best_weapon(unit, type, quarry_of(unit, targets[raw(unit)], obstacles));
    if (best && *best != stats_.of(unit).weapon) changes.push_back({unit, *best});
  });
  changes_.for_each([&](const Change& change) { stats_.wield(change.unit, change.weapon); });
}

WeaponChoice::Quarry WeaponChoice::quarry_of(Slot unit, Slot target,
                                             const ObstacleMap& obstacles) const {
  const Vec2Column& position = army_.state.units.position;
  const std::int32_t own_bound = army_.type_of(unit).bound_subcm();
  if (target != kNoUnit) {
    const UnitType& enemy = army_.type_of(target);
    return {length(position[target] - position[unit]) - own_bound - enemy.bound_subcm(),
            enemy.layers};
  }
  const ObstacleId obstacle = obstacle_to_break(army_, unit);
  if (obstacle == ObstacleId{}) return {};
  const std::optional<ObstacleFace> face = nearest_face(obstacles, obstacle, position[unit]);
  return face ? Quarry{face->offset.distance_subcm - own_bound, face->barrier->layers} : Quarry{};
}

std::optional<std::int32_t> WeaponChoice::best_weapon(Slot unit, const UnitType& type,
                                                      Quarry quarry) const {
  const auto [gap, layers] = quarry;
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
