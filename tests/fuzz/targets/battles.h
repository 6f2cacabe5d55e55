#pragma once

#include <vector>

#include "config/scenario_loader.h"
#include "sim/world.h"

// The limits admit battles that take minutes a tick under the sanitizers, so only small ones run.
namespace phalanx::fuzz {

// Between them they use every key and every kind of effect.
const std::vector<config::LoadedScenario>& fixture_battles();

// Makes the navigation map, which a scenario of any size may have, quick to build.
void coarsen_navigation(sim::Scenario& scenario);

bool is_small(const sim::Scenario& scenario);
bool is_small(const sim::Order& order);
bool is_small(const sim::World& world);

// Steps the world while it stays small. Its frames must decode, and its snapshot must restore to a
// world that goes on in the same way.
void exercise(sim::World& world, const frames::Presentation& presentation, int ticks);

}  // namespace phalanx::fuzz
