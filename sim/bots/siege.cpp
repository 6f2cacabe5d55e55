#include "sim/bots/siege.h"

#include <algorithm>

#include "sim/terrain/shapes.h"

namespace phalanx::bots {
namespace {

// Rams that are further from their wall than this are not worth waiting for.
constexpr std::int32_t kWorthWaitingSubcm = sim::bounds::cm(6'000);

bool is_enemy_gate(const sim::Obstacle& obstacle, const Survey& survey) {
  return obstacle.present && obstacle.health_milli > 0 && obstacle.owner &&
         survey.is_enemy(*obstacle.owner);
}

// The enemy's gates in the scenario; nothing once one of them has fallen or stands open.
std::optional<std::vector<sim::Slot>> shut_gates(const Survey& survey) {
  const sim::Obstacles& standing = survey.world.state().obstacles;
  std::vector<sim::Slot> gates;
  std::int32_t id = 0;
  for (const sim::Obstacle& obstacle : survey.scenario().obstacles) {
    ++id;
    if (!is_enemy_gate(obstacle, survey)) continue;
    const auto row = standing.find_key(id);
    if (!row || standing.open[*row] != 0) return std::nullopt;
    gates.push_back(*row);
  }
  return gates;
}

// Those that the enemy has built across the straight way, and that are in sight.
void add_built_walls(const Squad& rams, sim::Vec2 objective, const Survey& survey,
                     std::vector<sim::Slot>& walls) {
  const sim::Obstacles& standing = survey.world.state().obstacles;
  const std::int32_t radius = rams.type->radius_subcm;
  survey.sight->obstacles().for_each_along(
      rams.centre, objective, radius, [&](const sim::Barrier& barrier) {
        const sim::Slot row = standing.find_key(raw(barrier.id)).value();
        if (raw(barrier.id) > std::ssize(survey.scenario().obstacles) && standing.health[row] > 0 &&
            standing.owner[row] > 0 && survey.is_enemy(sim::TeamId{standing.owner[row] - 1}) &&
            barrier.shape.meets(rams.centre, objective, radius) &&
            survey.sees(survey.sight->mark_at(centre_of(survey.scenario(), standing, row), 0,
                                              barrier.id))) {
          walls.push_back(row);
        }
      });
}

std::optional<sim::Slot> wall_to_batter(const Squad& rams, sim::Vec2 objective,
                                        const Survey& survey) {
  if (!survey.is_walled_off(rams, objective)) return std::nullopt;
  std::vector<sim::Slot> walls = shut_gates(survey).value_or(std::vector<sim::Slot>{});
  add_built_walls(rams, objective, survey, walls);
  if (walls.empty()) return std::nullopt;
  return std::ranges::min(walls, {}, [&](sim::Slot row) {
    return std::pair(
        sim::length_squared(centre_of(survey.scenario(), survey.world.state().obstacles, row) -
                            rams.centre),
        row);
  });
}

}  // namespace

std::optional<Plan> plan_siege(const Squad& squad, sim::Vec2 objective, const Survey& survey) {
  if (squad.role == Role::kArcher || !survey.is_walled_off(squad, objective)) return std::nullopt;
  const Squad* rams =
      squad.role == Role::kRam ? &squad : survey.nearest_friend(squad.centre, Role::kRam);
  const auto wall = rams != nullptr ? wall_to_batter(*rams, objective, survey) : std::nullopt;
  if (!wall) return std::nullopt;
  const sim::Obstacles& standing = survey.world.state().obstacles;
  if (rams == &squad) {
    return Plan{sim::Order{.kind = sim::OrderKind::kAttackObstacle,
                           .obstacle = sim::ObstacleId{standing.key()[*wall]}}};
  }
  const bool is_own = survey.world.state().units.team_of(rams->leader) == survey.team;
  const bool will_be_done = is_own || survey.task_of(*rams) == sim::Task::kAttackObstacle;
  if (!will_be_done || squad.is_in_a_fight() ||
      sim::length(centre_of(survey.scenario(), standing, *wall) - rams->centre) >
          kWorthWaitingSubcm) {
    return std::nullopt;
  }
  return Plan{order_to_hold()};
}

}  // namespace phalanx::bots
