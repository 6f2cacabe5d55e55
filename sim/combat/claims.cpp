#include "sim/combat/claims.h"

#include <algorithm>

#include "sim/combat/damage.h"
#include "sim/combat/engagement.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::sim {

// A lob that scatters more widely than its target mostly misses it.
std::int32_t Claims::expected_damage_milli(const Weapon& weapon, Slot target) const {
  const UnitType& victim = army_.type_of(target);
  const std::int32_t damage = after_armour(weapon.damage_milli, weapon, victim);
  const std::int32_t size = victim.radius_subcm + weapon.area_radius_subcm;
  return weapon.scatter_subcm > size ? scale(damage, size, weapon.scatter_subcm) : damage;
}

void Claims::add(Slot unit, Slot target, bool draws) {
  if (draws) {
    std::int32_t& incoming = incoming_milli_[raw(target)];
    incoming =
        std::min(incoming + expected_damage_milli(army_.type_of(unit).weapon.value(), target),
                 bounds::kHealthMilli.max);
  } else if (!shoots(army_.type_of(unit))) {
    ++fighters_[raw(target)];
  }
}

void Claims::tally_fighters(std::span<const Slot> targets) {
  const Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  // One more, on which those without a claim are counted, since a branch would cost more.
  fighters_.assign(units.size() + 1, 0);
  const auto nobody = static_cast<std::uint32_t>(units.size());
  army_.for_each_alike(units.slots(), [&](SlotRange run, const UnitType& type) {
    if (!type.weapon || shoots(type)) return;
    for (const Slot unit : run) {
      const std::uint32_t target = std::min(raw(targets[raw(unit)]), nobody);
      fighters_[target] += flag(conduct.engaged[unit] != raw(Engaged::kFree));
    }
  });
}

void Claims::tally_missiles(std::span<const Slot> targets) {
  const Units& units = army_.state.units;
  incoming_milli_.assign(units.size(), 0);
  army_.for_each_alike(units.slots(), [&](SlotRange run, const UnitType& type) {
    if (!shoots(type)) return;
    for (const Slot unit : run) {
      const Slot target = targets[raw(unit)];
      if (units.strike_tick[unit] != 0 && target != kNoUnit &&
          army_.troops.conduct.engaged[unit] != raw(Engaged::kFree))
        add(unit, target, true);
    }
  });
  const Projectiles& projectiles = army_.state.projectiles;
  for (const Slot projectile : projectiles.slots()) {
    const auto target = units.find_key(projectiles.target[projectile]);
    if (!target) continue;
    const Weapon& weapon = ballistics_.source_of(projectile).weapon(army_.scenario);
    std::int32_t& incoming = incoming_milli_[raw(*target)];
    incoming =
        std::min(incoming + expected_damage_milli(weapon, *target), bounds::kHealthMilli.max);
  }
}

}  // namespace phalanx::sim
