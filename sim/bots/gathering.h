#pragma once

#include <optional>

#include "sim/bots/plan.h"

// Gatherers are the types that earn an income from a status, which the ground or an aura gives.
namespace phalanx::bots {

bool is_a_gatherer(sim::TypeId type, const sim::Scenario& scenario);

// Sends a squad that earns nothing to the nearest source of what its team earns least of.
Plan plan_gathering(const Squad& gatherers, const Survey& survey);

}  // namespace phalanx::bots
