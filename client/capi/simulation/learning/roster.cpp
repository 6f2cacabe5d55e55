#include "client/capi/simulation/learning/roster.h"

#include <algorithm>
#include <utility>

#include "client/capi/simulation/learning/observer.h"
#include "sim/rules/footprint.h"

namespace phalanx::capi {
namespace {

constexpr std::int64_t kMaxForeseenNewcomers = 1'024;

std::size_t foreseen_units(const sim::Scenario& scenario, sim::TeamId team) {
  const auto count = [team](const sim::Regiment& regiment) {
    return regiment.team == team ? std::int64_t{regiment.size_x} * regiment.size_y : 0;
  };
  std::int64_t at_start = 0;
  for (const sim::Regiment& regiment : scenario.regiments) at_start += count(regiment);
  std::int64_t later = 0;
  for (const sim::Spawner& spawner : scenario.spawners) {
    if (spawner.wave.team != team) continue;
    for (std::int32_t wave = 0; wave < spawner.waves && later < kMaxForeseenNewcomers; ++wave) {
      later += count(sim::regiment_for_wave(spawner, wave));
    }
  }
  for (const sim::ScriptedOrder& scripted : scenario.script) {
    if (scripted.team == team && scripted.order.kind == sim::OrderKind::kSpawn) {
      later += scripted.order.count;
    }
  }
  return at_start + std::min(later, kMaxForeseenNewcomers);
}

}  // namespace

std::vector<std::int32_t> list_agent_teams(const sim::Scenario& scenario, TeamSet teams,
                                           std::size_t agents_per_team) {
  std::vector<std::int32_t> agent_teams;
  for (std::int32_t team = 0; team < std::ssize(scenario.teams); ++team) {
    if (!teams[team]) continue;
    const std::size_t count =
        agents_per_team > 0 ? agents_per_team : foreseen_units(scenario, sim::TeamId{team});
    agent_teams.insert(agent_teams.end(), count, team);
  }
  return agent_teams;
}

Roster::Roster(std::span<const std::int32_t> agent_teams)
    : agent_teams_(agent_teams), agents_(agent_teams.size()), units_(agent_teams.size(), kNobody) {
  for (std::int32_t team = 0; team < std::ssize(next_agents_); ++team) {
    next_agents_[team] = std::ranges::lower_bound(agent_teams, team) - agent_teams.begin();
  }
}

void Roster::update(const sim::World& world) {
  const sim::Units& units = world.state().units;
  if (units.last_key() > last_uid_) {
    for (const sim::Slot unit : units.slots_of({last_uid_ + 1, units.last_key()})) {
      take_in(units, unit);
    }
    last_uid_ = units.last_key();
  }
  for (const Member& member : members_) {
    const std::optional<sim::Slot> unit = units.find_key(member.uid);
    Agent& agent = agents_[member.agent];
    units_[member.agent] = unit.value_or(kNobody);
    agent.health_before_milli = std::exchange(agent.health_milli, unit ? units.health[*unit] : 0);
  }
}

void Roster::take_in(const sim::Units& units, sim::Slot unit) {
  std::size_t& next = next_agents_[units.team[unit]];
  if (next == agents_.size() || agent_teams_[next] != units.team[unit]) return;
  agents_[next] = {units.uid(unit), units.type_of(unit), units.health[unit]};
  members_.push_back({raw(units.uid(unit)), next++});
}

std::optional<std::size_t> Roster::agent_of(std::int32_t uid) const {
  const auto member = std::ranges::lower_bound(members_, uid, {}, &Member::uid);
  if (member == members_.end() || member->uid != uid) return std::nullopt;
  return member->agent;
}

}  // namespace phalanx::capi
