#include "sim/bots/survey.h"

#include <algorithm>

namespace phalanx::bots {
namespace {

constexpr std::size_t kMostUnitsSampled = 128;

// Every so many of the members. The first moves on with each second, so that an enemy of whom
// only a few are in sight is not missed for long.
std::vector<sim::Slot> sample_of(sim::SlotRange members, const sim::World& world) {
  const std::size_t stride = (members.size() - 1) / kMostUnitsSampled + 1;
  const std::size_t second = raw(world.tick()) / world.scenario().tick_rate_hz;
  std::vector<sim::Slot> sample;
  for (std::size_t index = second % stride; index < members.size(); index += stride)
    sample.push_back(sim::slot_at(raw(*members.begin()) + index));
  return sample;
}

}  // namespace

bool Survey::is_walled_off(const Squad& squad, sim::Vec2 goal) const {
  return sight->obstacles().blocks_walk(squad.centre, goal, squad.type->radius_subcm,
                                        squad.type->layers);
}

bool Survey::is_way_clear(const Squad& squad, sim::Vec2 from, sim::Vec2 to) const {
  const sim::UnitType& type = *squad.type;
  return sim::bounds::kWorld.contains(to) &&
         !sight->obstacles().blocks_walk(from, to, type.radius_subcm, type.layers) &&
         !sight->terrain().tiles.any_meets(from, to, type.radius_subcm, type.layers,
                                           [](const sim::Rect& /*tile*/) { return true; });
}

const Squad* Survey::nearest_friend(sim::Vec2 point, Role role) const {
  const auto has_role = [&](const Squad& squad) { return squad.role == role; };
  const Squad* nearest = nearest_squad(own, point, has_role);
  return nearest != nullptr ? nearest : nearest_squad(allies, point, has_role);
}

const Squad* Survey::nearest_enemy(const Squad& squad, std::optional<Role> role) const {
  return nearest_squad(enemies, squad.centre, [&](const Squad& enemy) {
    return squad.can_hit(enemy) && !enemy.is_routing && role.value_or(enemy.role) == enemy.role;
  });
}

Survey take_survey(const sim::World& world, sim::TeamId team, bool sees_through_fog) {
  const sim::Units& units = world.state().units;
  const sim::Regiments& regiments = world.state().regiments;
  Survey survey{world, team, world.sight()};
  if (!sees_through_fog) {
    survey.lookouts = std::make_unique<sim::Lookouts>(
        world.scenario(), *survey.sight, world.scenario().alliance_of(team),
        sim::UnitColumns{units.type.values(), units.team.values(), units.position.x.values(),
                         units.position.y.values(), units.target.values()});
  }
  for (const sim::Slot row : regiments.slots()) {
    const sim::SlotRange members = regiments.members(row, units);
    if (members.size() == 0) continue;
    const sim::TeamId owner{regiments.team[row]};
    std::vector<sim::Slot> sample = sample_of(members, world);
    const std::size_t sampled = sample.size();
    if (survey.lookouts && survey.is_enemy(owner)) {
      std::erase_if(sample, [&](sim::Slot unit) {
        return !survey.lookouts->see_unit(units.uid(unit), units.type_of(unit),
                                          units.position[unit]);
      });
    }
    if (sample.empty()) continue;
    std::vector<Squad>& friends = owner == team ? survey.own : survey.allies;
    const auto count = static_cast<std::int32_t>(members.size() * sample.size() / sampled);
    (survey.is_enemy(owner) ? survey.enemies : friends)
        .push_back(measure_squad(world, row, sample, count));
  }
  return survey;
}

}  // namespace phalanx::bots
