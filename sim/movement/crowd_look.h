#pragma once

#include <optional>

#include "sim/combat/engagement.h"
#include "sim/grid/grid.h"
#include "sim/navigation/blockers.h"
#include "sim/orders/assignment.h"

namespace phalanx::sim {

// The direction that lies so many steps of a veer to the left of +x.
Vec2 veer_direction(std::int32_t veer);

// Within so many of its own bounds from its goal, a unit may settle for where it is.
inline constexpr std::int32_t kNearGoalBounds = 20;

// What a unit's look at the bodies around it has come to.
struct CrowdVerdict {
  Slot unit{};
  std::int32_t veer = 0;
  std::int32_t barred = 0;  // above 0: enemies are in its way, so many ranks ahead
  bool slips = false;       // through its friends
  bool is_lost = false;     // nobody holds it up, so a wall must
  bool stops = false;
  bool meets_traffic = false;
  std::optional<Slot> trade_with;
};

// It changes nothing, so all units can look at once.
CrowdVerdict look_round(const Army& army, const Blockers& blockers, const Grid& grid,
                        const Engagements& engagements, Slot unit);

// The fall in the sum of squared distances to go, if two units swapped goals; 0 if they may not. As
// each trade lowers that sum, trading ends.
std::int64_t gain_from_trade(const Army& army, Slot unit, Slot other);

}  // namespace phalanx::sim
