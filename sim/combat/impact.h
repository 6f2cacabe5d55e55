#pragma once

#include <cstdint>
#include <optional>

#include "sim/combat/attack.h"
#include "sim/combat/weapon_traits.h"
#include "sim/events.h"
#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// Who dealt a blow. The unit may have died while its projectile flew.
struct Source {
  Uid uid{};
  TypeId type{};
  TeamId team{};
  std::int32_t weapon_index = 0;  // for Scenario::weapon_of
  std::int32_t boost_milli = 0;

  static Source of(const Units& units, Slot unit) {
    return {units.uid(unit), units.type_of(unit), units.team_of(unit)};
  }

  static Source of(const Units& units, const Attack& attack) {
    const Slot unit = attack.attacker;
    return {units.uid(unit), units.type_of(unit), units.team_of(unit), attack.weapon,
            attack.boost_milli};
  }

  const Weapon& weapon(const Scenario& scenario) const {
    return scenario.weapon_of(type, weapon_index);
  }

  bool is_friend(const Scenario& scenario, const Units& units, Slot unit) const {
    return scenario.alliance_of(units.team_of(unit)) == scenario.alliance_of(team);
  }

  bool acts_on(const Scenario& scenario, const Units& units, Slot unit) const {
    const Weapon& used = weapon(scenario);
    if ((used.target_layers & scenario.type(units.type_of(unit)).layers) == 0) return false;
    if (!is_friend(scenario, units, unit)) return used.affects != Affects::kFriends;
    return used.affects != Affects::kEnemies ||
           (scenario.combat.friendly_fire && units.uid(unit) != uid);
  }

  // What both heals and harms does the one to friends and the other to enemies.
  bool helps(const Scenario& scenario, const Units& units, Slot unit) const {
    const Weapon& used = weapon(scenario);
    return used.affects != Affects::kEnemies && (used.heal_milli > 0 || !harms(used)) &&
           is_friend(scenario, units, unit);
  }

  Event caused(Event event) const {
    event.source = uid;
    event.source_type = type;
    event.source_team = team;
    event.weapon = weapon_index;
    return event;
  }
};

// A blow or a projectile arriving: on a unit, on an obstacle, or on the ground.
struct Impact {
  Source source;
  Vec2 from;
  Vec2 at;
  std::optional<Slot> unit;
  ObstacleId obstacle{};
  std::int32_t projectile = 0;
  std::int32_t charge_subcm_per_tick = 0;
  Vec2 heading;  // of a projectile
};

}  // namespace phalanx::sim
