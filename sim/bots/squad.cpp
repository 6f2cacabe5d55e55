#include "sim/bots/squad.h"

#include <algorithm>

#include "sim/bots/abilities.h"
#include "sim/bots/gathering.h"
#include "sim/combat/engagement.h"
#include "sim/orders/formation.h"
#include "sim/state/troop_state.h"

namespace phalanx::bots {
namespace {

Role present_role(const sim::World& world, sim::Slot unit, bool is_routing) {
  const sim::TypeId id = world.state().units.type_of(unit);
  const sim::UnitType& type = world.scenario().type(id);
  if (is_routing || is_support(type) || is_a_gatherer(id, world.scenario()))
    return Role::kBystander;
  const Role role = role_of(type, world.scenario());
  if (role != Role::kArcher || world.game().ammunition(unit, 0) != 0) return role;
  return type.other_weapons.empty() ? Role::kBystander : Role::kInfantry;
}

}  // namespace

bool Squad::is_in_a_fight() const {
  // Only the front of a deep block can fight.
  constexpr std::int32_t kLeastPercent = 8;
  constexpr std::int32_t kEnoughUnits = 30;
  return fighting_percent >= kLeastPercent || fighting_percent * units >= 100 * kEnoughUnits;
}

bool Squad::makes_for(sim::Vec2 point) const {
  return 4 * sim::extent_along(velocity, sim::direction_of(point - centre)) >
         type->speed_subcm_per_tick;
}

sim::Vec2 Squad::nearest_to(sim::Vec2 point) const {
  return std::ranges::min(points, {},
                          [&](sim::Vec2 own) { return sim::length_squared(own - point); });
}

std::int32_t Squad::reach_subcm(sim::Vec2 direction) const {
  std::int32_t reach = 0;
  for (const sim::Vec2 point : points)
    reach = std::max(reach, sim::extent_along(point - centre, direction));
  return reach;
}

std::int32_t Squad::width_subcm(sim::Vec2 forward) const {
  const sim::Vec2 left = sim::left_of(forward);
  return reach_subcm(left) + reach_subcm(-left) + 2 * type->radius_subcm;
}

Squad measure_squad(const sim::World& world, sim::Slot regiment, std::span<const sim::Slot> sample,
                    std::int32_t units) {
  const sim::Units& table = world.state().units;
  const sim::UnitType& type = world.scenario().type(table.type_of(sample.front()));
  const bool is_routing = world.game().morale(regiment).value_or(sim::RegimentMorale{}).is_routing;
  Squad squad{.regiment = sim::RegimentId{world.state().regiments.key()[regiment]},
              .row = regiment,
              .type_id = table.type_of(sample.front()),
              .type = &type,
              .role = present_role(world, sample.front(), is_routing),
              .units = units,
              .leader = sample.front(),
              .is_routing = is_routing,
              .sample = {sample.begin(), sample.end()},
              .extent = sim::Rect::around(table.position[sample.front()], 0)};
  const sim::UnitConduct& conduct = world.troop_state()->conduct;
  const auto count = static_cast<std::int32_t>(sample.size());
  for (const sim::Slot unit : sample) {
    squad.points.push_back(table.position[unit]);
    squad.extent = squad.extent.joined(sim::Rect::around(table.position[unit], 0));
    squad.facing = squad.facing + table.facing[unit];
    squad.velocity = squad.velocity + sim::scale(table.velocity[unit], 1, count);
    const auto engaged = static_cast<sim::Engaged>(conduct.engaged[unit]);
    if (engaged == sim::Engaged::kInReach) ++squad.fighting_percent;
    if (engaged == sim::Engaged::kFree && !table.is_under_way(unit)) ++squad.resting_percent;
  }
  squad.centre = sim::centroid(squad.points);
  squad.facing = sim::direction_of(squad.facing);
  squad.fighting_percent = 100 * squad.fighting_percent / count;
  squad.resting_percent = 100 * squad.resting_percent / count;
  return squad;
}

std::int32_t gap_between(const Squad& a, const Squad& b) {
  const sim::Vec2 of_a = a.nearest_to(b.nearest_to(a.centre));
  return sim::length(b.nearest_to(of_a) - of_a);
}

}  // namespace phalanx::bots
