#pragma once

#include <optional>

#include "sim/bots/plan.h"

// Finding an enemy that nobody sees. Like a player, the bot knows the scenario.
namespace phalanx::bots {

// Where each of the enemy's regiments and waves starts.
std::vector<sim::Vec2> enemy_camps(const Survey& survey);

// The middle of where the enemy's regiments and waves start, without its riders if it has others.
std::optional<sim::Vec2> enemy_camp(const Survey& survey);

// The enemy's camp, for as long as an army may still be on its first march there.
std::optional<sim::Vec2> first_objective(const Squad& squad, const Survey& survey);

// Ends its present march, and then tries a place that is out of sight.
Plan plan_search(const Squad& squad, const Survey& survey);

}  // namespace phalanx::bots
