#pragma once

#include <vector>

#include "sim/events.h"
#include "sim/parallel/workers.h"
#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// The units that have no health left.
std::vector<Slot> list_dying(const Units& units);

// Turns the units without health into corpses, in UID order, and drops regiments that it empties.
// Returns whether any died.
bool remove_dead(const Scenario& scenario, State& state, std::vector<Event>& events,
                 Workers& workers);

void remove_old_corpses(const Scenario& scenario, Tick tick, Corpses& corpses, Workers& workers);

}  // namespace phalanx::sim
