#include "client/cli/offline/battle_result.h"

#include <algorithm>

#include "client/cli/output/text.h"

namespace phalanx::cli {
namespace {

std::string_view ending_name(sim::Ending ending) {
  switch (ending) {
    case sim::Ending::kAnnihilation:
      return "annihilation";
    case sim::Ending::kHeldArea:
      return "held_area";
    case sim::Ending::kTimeLimit:
      return "time_limit";
    case sim::Ending::kExtension:
      return "extension";
    case sim::Ending::kFailure:
      return "failure";
    case sim::Ending::kNone:
      break;
  }
  return kUnfinished;
}

std::string manner_of(const std::string& ending) {
  if (ending == "annihilation") return " by annihilation";
  if (ending == "held_area") return " by holding the area";
  return ending == "time_limit" ? " on time" : "";
}

}  // namespace

BattleResult::BattleResult(const sim::World& world)
    : tick(world.tick()),
      winner(world.winner_name()),
      ending(ending_name(world.outcome().ending)),
      reason(world.game().end_reason()),
      hashes(world.hashes()) {
  const sim::Scenario& scenario = world.scenario();
  const std::int64_t duration_ms = std::int64_t{raw(tick)} * 1000 / scenario.tick_rate_hz;
  duration_s = static_cast<double>(duration_ms) / 1000;
  for (const std::string& name : scenario.alliances) alliances.push_back({name});
  const sim::Units& units = world.state().units;
  for (const sim::Slot unit : units.slots()) {
    ++alliances[raw(scenario.alliance_of(units.team_of(unit)))].units_alive;
  }
}

std::int64_t BattleResult::units_alive(const std::string& alliance) const {
  const auto found = std::ranges::find(alliances, alliance, &Alliance::name);
  return found == alliances.end() ? 0 : found->units_alive;
}

std::string BattleResult::sentence() const {
  const std::string when = " at " + clock_time(duration_s) + (reason.empty() ? "" : ": " + reason);
  if (!is_finished()) return "undecided" + when;
  if (ending == "failure") return "the rules failed" + when;
  return (winner ? *winner + " won" : "a draw") + manner_of(ending) + when;
}

JsonObject BattleResult::json() const {
  JsonObject alive;
  for (const Alliance& alliance : alliances) alive.add(alliance.name, alliance.units_alive);
  return JsonObject{}
      .add("winner", winner)
      .add("ending", ending)
      .add("reason", reason)
      .add("ticks", raw(tick))
      .add("duration_s", duration_s)
      .add("alive", alive)
      .add_hashes(hashes);
}

OrFailure<void> check_rules_held(const sim::World& world) {
  if (world.outcome().ending != sim::Ending::kFailure) return {};
  return fail(ExitStatus::kBadInput, world.game().end_reason());
}

}  // namespace phalanx::cli
