#pragma once

#include <optional>

#include "sim/bots/plan.h"

namespace phalanx::bots {

// For a squad that the enemy's walls keep from its objective: rams batter them, and the others
// keep out of the way meanwhile. Nothing if it should simply attack, which breaks through by
// itself.
std::optional<Plan> plan_siege(const Squad& squad, sim::Vec2 objective, const Survey& survey);

}  // namespace phalanx::bots
