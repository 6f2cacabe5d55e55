#pragma once

#include <vector>

#include "sim/combat/projectiles.h"
#include "sim/extension/game.h"
#include "sim/lifecycle/spawning.h"
#include "sim/stats/unit_stats.h"
#include "sim/troops/behaviour.h"

namespace phalanx::sim {

using Done = GameControl::Done;

// The parts of a battle that a studio's rules work on. They outlive those rules.
struct GameParts {
  const Scenario& scenario;
  State& state;
  UnitStats& stats;
  Behaviour& troops;
  const Landscape& landscape;
  const Ballistics& ballistics;
  const Grid& grid;
  SpawnQueue& spawns;
  std::vector<Event>& events;
  Workers& workers;

  const UnitType& type_of(Slot unit) const { return scenario.type(state.units.type_of(unit)); }
  AllianceId alliance_of(Slot unit) const {
    return scenario.alliance_of(state.units.team_of(unit));
  }
  std::int32_t now() const { return raw(state.tick()); }
  std::int32_t ticks_in_ms(std::int32_t milliseconds) const {
    return std::max(1, scenario.tick_rate_hz * milliseconds / kMilli);
  }

  // Calls visit(slot) for each unit whose centre is this near, in no useful order.
  template <class Visit>
  void for_each_unit_within(Vec2 centre, std::int32_t radius_subcm, const Visit& visit) const {
    grid.for_each_unit_near(Rect::around(centre, radius_subcm), state.units, [&](Slot unit) {
      if (length_squared(state.units.position[unit] - centre) <= square(radius_subcm)) visit(unit);
    });
  }
};

constexpr bool includes(Affects affects, bool is_friend) {
  return affects == Affects::kAll || (affects == Affects::kFriends) == is_friend;
}

}  // namespace phalanx::sim
