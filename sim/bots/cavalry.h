#pragma once

#include "sim/bots/plan.h"

namespace phalanx::bots {

// Riders stay behind the foot until it has found the enemy. Nothing if there is no foot to wait
// for.
std::optional<Plan> plan_reserve(const Squad& riders, const Survey& survey);

// They meet the enemy's riders, ride down its shooters, and charge its foot from behind.
Plan plan_cavalry(const Squad& riders, const Squad& nearest_enemy, const Survey& survey);

}  // namespace phalanx::bots
