#pragma once

#include <vector>

#include "sim/rules/scenario.h"

namespace phalanx::compatibility {

inline constexpr sim::Tick kDrillTicks{150};

// A small battle about one mechanic, so that a changed hash points at its cause.
struct Drill {
  sim::Scenario scenario;                  // named after the mechanic
  std::vector<sim::ScriptedOrder> orders;  // given as a player's are
};

std::vector<Drill> all_drills();

}  // namespace phalanx::compatibility
