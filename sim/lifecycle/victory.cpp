#include "sim/lifecycle/victory.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/lifecycle/spawning.h"

namespace phalanx::sim {
namespace {

std::optional<AllianceId> sole_member(std::bitset<bounds::kMaxTeams> alliances) {
  if (alliances.count() != 1) return std::nullopt;
  return AllianceId{std::countr_zero(alliances.to_ullong())};
}

}  // namespace

void end_match(Globals& globals, Ending ending, std::optional<AllianceId> winner) {
  if (globals.ending[Globals::kRow] != raw(Ending::kNone)) return;
  globals.ending[Globals::kRow] = raw(ending);
  globals.winner[Globals::kRow] = winner ? raw(*winner) + 1 : 0;
}

Referee::Referee(const Scenario& scenario) : scenario_(scenario) {
  std::bitset<bounds::kMaxTeams> fielded;
  const auto arrives = [&](TeamId team, std::int64_t tick) {
    fielded.set(raw(team));
    last_arrival_tick_[raw(team)] = std::max(last_arrival_tick_[raw(team)], tick);
  };
  for (const Regiment& regiment : scenario.regiments) arrives(regiment.team, 0);
  for (const Spawner& spawner : scenario.spawners)
    arrives(spawner.wave.team, last_wave_tick(spawner));
  for (const ScriptedOrder& scripted : scenario.script) {
    if (scripted.order.kind == OrderKind::kSpawn) arrives(scripted.team, raw(scripted.tick));
  }
  for (std::size_t team = 0; team < scenario.teams.size(); ++team) {
    const SpawnAllowance& allowance = scenario.teams[team].spawn;
    starts_with_budget_alone_[team] =
        !fielded[team] && !allowance.types.empty() && allowance.budget > 0;
    if (fielded[team] || starts_with_budget_alone_[team])
      contenders_.set(raw(scenario.teams[team].alliance));
  }
}

void Referee::judge(State& state) const {
  if (contenders_.count() < 2 || state.globals.ending[Globals::kRow] != raw(Ending::kNone)) return;
  const Alliances standing = still_standing(state);
  if (standing.count() <= 1) end_match(state.globals, Ending::kAnnihilation, sole_member(standing));
  if (scenario_.victory.hold_area_subcm) judge_held_area(state);
  if (raw(state.tick()) >= scenario_.time_limit_ticks) {
    end_match(state.globals, Ending::kTimeLimit, winner_on_time(state));
  }
}

Referee::Alliances Referee::still_standing(const State& state) const {
  std::bitset<bounds::kMaxTeams> has_units;
  for (const Slot regiment : state.regiments.slots()) has_units.set(state.regiments.team[regiment]);

  Alliances standing;
  for (const Slot row : state.teams.slots()) {
    const std::size_t team = raw(row);
    const bool more_to_come = last_arrival_tick_[team] > raw(state.tick()) ||
                              (starts_with_budget_alone_[team] && state.teams.spent[row] == 0);
    const bool fights_on = has_units[team] || more_to_come || !scenario_.victory.annihilation;
    if (fights_on && state.teams.surrendered[row] == 0)
      standing.set(raw(scenario_.teams[team].alliance));
  }
  return standing & contenders_;
}

void Referee::judge_held_area(State& state) const {
  const Rect area = scenario_.victory.hold_area_subcm.value_or(Rect{});
  Alliances present;
  for (const Slot unit : state.units.slots()) {
    if (area.contains(state.units.position[unit])) {
      present.set(raw(scenario_.alliance_of(state.units.team_of(unit))));
    }
  }
  const std::optional<AllianceId> alone = sole_member(present);
  const std::int32_t holder = alone && alone != scenario_.victory.defender ? raw(*alone) + 1 : 0;
  std::int32_t& held_ticks = state.globals.held_ticks[Globals::kRow];
  if (std::exchange(state.globals.holder[Globals::kRow], holder) != holder) held_ticks = 0;
  if (holder != 0 && ++held_ticks >= scenario_.victory.hold_ticks) {
    end_match(state.globals, Ending::kHeldArea, alone);
  }
}

std::optional<AllianceId> Referee::winner_on_time(const State& state) const {
  const TimeLimitRule rule = scenario_.victory.at_time_limit;
  if (rule == TimeLimitRule::kDraw) return std::nullopt;
  if (rule == TimeLimitRule::kDefender) return scenario_.victory.defender;

  std::array<std::int64_t, bounds::kMaxTeams> scores{};
  for (const Slot unit : state.units.slots()) {
    scores[raw(scenario_.alliance_of(state.units.team_of(unit)))] +=
        rule == TimeLimitRule::kMostUnits ? 1 : state.units.health[unit];
  }
  const std::int64_t best = std::ranges::max(scores);
  Alliances leaders;
  for (std::size_t alliance = 0; alliance < scores.size(); ++alliance) {
    leaders[alliance] = scores[alliance] == best;
  }
  return sole_member(leaders);
}

}  // namespace phalanx::sim
