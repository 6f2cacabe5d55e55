#pragma once

#include <cstdint>
#include <optional>

#include "sim/events.h"
#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// Who dealt a blow. The unit may have died while its projectile flew.
struct Source {
  Uid uid{};
  TypeId type{};
  TeamId team{};

  static Source of(const Units& units, Slot unit) {
    return {units.uid(unit), units.type_of(unit), units.team_of(unit)};
  }

  const Weapon& weapon(const Scenario& scenario) const {
    return scenario.type(type).weapon.value();
  }

  bool may_harm(const Scenario& scenario, const Units& units, Slot unit) const {
    if (units.uid(unit) == uid) return false;
    if ((weapon(scenario).target_layers & scenario.type(units.type_of(unit)).layers) == 0)
      return false;
    return scenario.combat.friendly_fire ||
           scenario.alliance_of(units.team_of(unit)) != scenario.alliance_of(team);
  }

  Event caused(Event event) const {
    event.source = uid;
    event.source_type = type;
    event.source_team = team;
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
