#include "client/capi/simulation/learning/scores.h"

#include <algorithm>
#include <unordered_set>

namespace phalanx::capi {
namespace {

float points_of(std::int32_t milli) { return static_cast<float>(milli) / sim::kMilli; }

float share_of_health(std::int32_t milli, const sim::UnitType& type) {
  return static_cast<float>(std::min(milli, type.health_milli)) /
         static_cast<float>(type.health_milli);
}

// From the last event back, so that the first hit found on one of the dead is the last dealt.
void tally_blows(std::span<const phalanx_event> events, const sim::Scenario& scenario,
                 const Roster& roster, const Scores& scores) {
  std::unordered_set<std::int32_t> dead;
  for (std::size_t index = events.size(); index-- > 0;) {
    const phalanx_event& event = events[index];
    if (event.kind == PHALANX_EVENT_DEATH) dead.insert(event.unit);
    if (event.kind != PHALANX_EVENT_HIT) continue;
    const bool was_last = dead.erase(event.unit) > 0;
    const std::optional<std::size_t> agent = roster.agent_of(event.source);
    if (!agent ||
        scenario.teams[event.source_team].alliance == scenario.teams[event.unit_team].alliance) {
      continue;
    }
    scores.kills[*agent] += was_last ? 1 : 0;
    scores.damage_dealt[*agent] += points_of(event.amount_milli);
    scores.reward[*agent] += share_of_health(event.amount_milli, scenario.types[event.unit_type]);
  }
}

}  // namespace

void Scores::clear() const {
  std::ranges::fill(damage_dealt, 0.0F);
  std::ranges::fill(health_lost, 0.0F);
  std::ranges::fill(kills, 0);
  std::ranges::fill(reward, 0.0F);
}

void Scores::tally(const Episode& episode, const Roster& roster,
                   std::span<const std::int32_t> agent_teams) const {
  const sim::Scenario& scenario = episode.context()->scenario;
  const std::optional<sim::AllianceId> winner = episode.world().outcome().winner;
  tally_blows(episode.events(), scenario, roster, *this);
  for (std::size_t index = 0; index < agent_teams.size(); ++index) {
    const Roster::Agent& agent = roster.agents()[index];
    if (agent.uid == sim::Uid{}) continue;
    const std::int32_t lost_milli = agent.health_before_milli - agent.health_milli;
    health_lost[index] = points_of(lost_milli);
    reward[index] -= share_of_health(lost_milli, scenario.type(agent.type));
    if (winner)
      reward[index] += scenario.teams[agent_teams[index]].alliance == winner ? 1.0F : -1.0F;
  }
}

}  // namespace phalanx::capi
