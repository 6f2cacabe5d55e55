#include "sim/bots/version1/survey.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace phalanx::bots::version1 {
namespace {

constexpr std::size_t kMaxReserves = 2'048;  // an order lists their UIDs, and should stay small

// Fills in all that follows from the squad's members.
Squad measured(Squad squad, const sim::Units& units) {
  std::int64_t sum_x = 0;
  std::int64_t sum_y = 0;
  squad.extent = sim::Rect::around(units.position[squad.members.front()], 0);
  for (const sim::Slot unit : squad.members) {
    const sim::Vec2 position = units.position[unit];
    sum_x += position.x;
    sum_y += position.y;
    squad.extent = squad.extent.joined({position, position});
    if (units.target[unit] != 0) {
      ++squad.fighting;
    } else if (units.arrived[unit] != 0 || units.order.task_of(unit) == sim::Task::kIdle) {
      squad.resting.push_back(unit);
    }
  }
  const auto count = static_cast<std::int64_t>(squad.members.size());
  squad.centre = {static_cast<std::int32_t>(sum_x / count),
                  static_cast<std::int32_t>(sum_y / count)};
  return squad;
}

std::vector<Gate> closed_gates(const sim::World& world, sim::AllianceId alliance) {
  const sim::Scenario& scenario = world.scenario();
  const sim::Obstacles& standing = world.state().obstacles;
  std::vector<Gate> gates;
  std::int32_t id = 0;
  for (const sim::Obstacle& obstacle : scenario.obstacles) {
    ++id;
    const bool hostile = obstacle.owner && scenario.alliance_of(*obstacle.owner) != alliance;
    if (!hostile || !obstacle.present || obstacle.health_milli == 0) continue;
    const auto row = standing.find_key(id);
    if (!row || standing.open[*row] != 0) return {};
    gates.push_back({sim::ObstacleId{id}, obstacle.shape.at_subcm});
  }
  return gates;
}

}  // namespace

bool Survey::has(Role role) const {
  return std::any_of(own.begin(), own.end(),
                     [&](const Squad& squad) { return squad.role == role; });
}

Survey take_survey(const sim::World& world, sim::TeamId team) {
  const sim::Scenario& scenario = world.scenario();
  const sim::AllianceId alliance = scenario.alliance_of(team);
  Survey survey{
      world, {}, {}, closed_gates(world, alliance), scenario.victory.defender == alliance};

  const sim::Regiments& regiments = world.state().regiments;
  const sim::Units& units = world.state().units;
  for (const sim::Slot row : regiments.slots()) {
    const sim::TeamId owner{regiments.team[row]};
    if (owner != team && scenario.alliance_of(owner) == alliance) continue;
    const sim::UnitType& type = scenario.type(sim::TypeId{regiments.type[row]});
    Squad squad{sim::RegimentId{regiments.key()[row]}, &type, role_of(type, scenario)};
    for (const sim::Slot unit : regiments.members(row, units)) squad.members.push_back(unit);
    if (squad.members.empty()) continue;
    (owner == team ? survey.own : survey.enemies).push_back(measured(std::move(squad), units));
  }
  return survey;
}

Squad reserves_of(const Squad& squad, const sim::Units& units) {
  Squad reserves{squad.regiment, squad.type, squad.role, squad.resting};
  reserves.members.resize(std::min(reserves.members.size(), kMaxReserves));
  return measured(std::move(reserves), units);
}

std::optional<Quarry> nearest_enemy(const Survey& survey, const Squad& hunter,
                                    std::optional<Role> role) {
  std::int64_t least = 0;
  const auto is_nearer = [&](sim::Vec2 position) {
    const std::int64_t distance = sim::length_squared(position - hunter.centre);
    if (distance >= least) return false;
    least = distance;
    return true;
  };

  Quarry quarry;
  least = std::numeric_limits<std::int64_t>::max();
  for (const Squad& enemy : survey.enemies) {
    const bool in_reach = (enemy.type->layers & hunter.type->weapon->target_layers) != 0;
    const bool wanted = in_reach && role.value_or(enemy.role) == enemy.role;
    if (wanted && is_nearer(enemy.extent.nearest_to(hunter.centre))) quarry.squad = &enemy;
  }
  if (quarry.squad == nullptr) return std::nullopt;

  const sim::Units& units = survey.world.state().units;
  least = std::numeric_limits<std::int64_t>::max();
  for (const sim::Slot unit : quarry.squad->members) {
    if (!is_nearer(units.position[unit])) continue;
    quarry.uid = units.uid(unit);
    quarry.position = units.position[unit];
  }
  return quarry;
}

}  // namespace phalanx::bots::version1
