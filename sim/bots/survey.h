#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/bots/squad.h"
#include "sim/sight/lookouts.h"

namespace phalanx::bots {

// The battle as one team knows it. All that the bot learns of the enemy's units comes through here.
struct Survey {
  const sim::World& world;
  sim::TeamId team{};
  std::shared_ptr<const sim::Sight> sight;
  std::unique_ptr<sim::Lookouts> lookouts;  // null without fog

  std::vector<Squad> own;
  std::vector<Squad> allies;
  std::vector<Squad> enemies;  // as far as they are seen

  const sim::Scenario& scenario() const { return world.scenario(); }
  bool is_enemy(sim::TeamId other) const {
    return scenario().alliance_of(other) != scenario().alliance_of(team);
  }
  bool is_defending() const { return scenario().victory.defender == scenario().alliance_of(team); }
  bool sees(const sim::Mark& mark) const { return !lookouts || lookouts->see(mark); }

  // These two are about the team's own squads.
  sim::Task task_of(const Squad& squad) const {
    return world.state().units.order.task_of(squad.leader);
  }
  sim::Vec2 goal_of(const Squad& squad) const {
    return world.state().units.order.rally[squad.leader];
  }

  // By an obstacle, on the straight way.
  bool is_walled_off(const Squad& squad, sim::Vec2 goal) const;
  // Of neither obstacles nor tiles that would stop it.
  bool is_way_clear(const Squad& squad, sim::Vec2 from, sim::Vec2 to) const;

  // Of the team's squads and its allies'.
  const Squad* nearest_friend(sim::Vec2 point, Role role) const;
  // Of those that the squad can hit.
  const Squad* nearest_enemy(const Squad& squad, std::optional<Role> role = std::nullopt) const;
};

// The world plays by rules version 2 or later.
Survey take_survey(const sim::World& world, sim::TeamId team, bool sees_through_fog);

}  // namespace phalanx::bots
