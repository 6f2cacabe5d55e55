#include "server/match/orders/visibility.h"

#include <algorithm>

#include "sim/terrain/obstacle_map.h"

namespace phalanx::match {
namespace {

bool is_line_clear(const sim::ObstacleMap& obstacles, sim::Vec2 from, sim::Vec2 to) {
  bool is_clear = true;
  obstacles.for_each_along(from, to, 0, [&](const sim::Barrier& barrier) {
    is_clear = is_clear && !(barrier.blocks_sight && barrier.shape.meets(from, to, 0));
  });
  return is_clear;
}

}  // namespace

bool sees_unit(const sim::World& world, sim::TeamId team, sim::Uid uid,
               std::size_t& units_examined) {
  const sim::Scenario& scenario = world.scenario();
  const sim::Units& units = world.state().units;
  const auto is_friend = [&](sim::Slot unit) {
    return scenario.alliance_of(units.team_of(unit)) == scenario.alliance_of(team);
  };
  const auto target = units.find(uid);
  if (!target || is_friend(*target)) return target.has_value();

  const sim::Vec2 centre = units.position[*target];
  const std::int32_t radius_subcm = scenario.type(units.type_of(*target)).bound_subcm();
  const auto obstacles = world.obstacle_map();
  const auto sees_it = [&](sim::Slot unit) {
    const std::int32_t reach_subcm = scenario.type(units.type_of(unit)).sight_subcm + radius_subcm;
    return is_friend(unit) &&
           sim::length_squared(units.position[unit] - centre) <= sim::square(reach_subcm) &&
           is_line_clear(*obstacles, units.position[unit], centre);
  };
  std::int32_t sight_subcm = 0;
  for (const sim::UnitType& type : scenario.types)
    sight_subcm = std::max(sight_subcm, type.sight_subcm);
  // A target is most often close to a friend, so the near ground is searched first.
  for (const std::int32_t divisor : {16, 4, 1}) {
    const std::vector<sim::Slot> nearby =
        world.units_in(sim::Rect::around(centre, sight_subcm / divisor + radius_subcm));
    units_examined += nearby.size();
    if (std::ranges::any_of(nearby, sees_it)) return true;
  }
  return false;
}

}  // namespace phalanx::match
