#pragma once

#include "sim/bots/plan.h"

// The foot and the shooters, who fight in lines.
namespace phalanx::bots {

// Marches on a point as one part of the army's line.
Plan plan_advance(const Squad& squad, sim::Vec2 objective, const Survey& survey);

Plan plan_infantry(const Squad& squad, const Squad& nearest_enemy, const Survey& survey);
Plan plan_archers(const Squad& squad, const Squad& nearest_enemy, const Survey& survey);

// Ground near `spot` that is clearly higher, lies within `range_subcm` of `enemy`, and can be
// walked to in a straight line.
std::optional<sim::Vec2> high_ground_near(sim::Vec2 spot, const Squad& squad, sim::Vec2 enemy,
                                          std::int32_t range_subcm, const Survey& survey);

}  // namespace phalanx::bots
