#include "sim/lifecycle/consistency.h"

#include <algorithm>

#include "sim/lifecycle/spawning.h"
#include "sim/rules/rule_checker.h"

namespace phalanx::sim {
namespace {

void check_at_most(const RuleChecker& check, const Table& table, const Column& column,
                   std::int64_t limit) {
  const bool fits =
      std::ranges::all_of(column.values(), [&](std::int32_t value) { return value <= limit; });
  check.under(table.name())
      .require(fits, column.name(), "holds a value above " + std::to_string(limit));
}

void check_references(const RuleChecker& check, const Scenario& scenario, const State& state) {
  const auto check_owned = [&](const auto& table) {
    check_at_most(check, table, table.type, std::ssize(scenario.types) - 1);
    check_at_most(check, table, table.team, std::ssize(scenario.teams) - 1);
  };
  check_owned(state.units);
  check_owned(state.corpses);
  check_owned(state.projectiles);
  check_owned(state.regiments);
  check_at_most(check, state.obstacles, state.obstacles.pattern,
                std::ssize(scenario.obstacles) - 1);
  check_at_most(check, state.obstacles, state.obstacles.owner, std::ssize(scenario.teams));
  check_at_most(check, state.globals, state.globals.winner, std::ssize(scenario.alliances));
}

void check_counters(const RuleChecker& check, const State& state) {
  const Globals& globals = state.globals;
  const auto check_keys = [&](const Table& table, const Column& last) {
    check_at_most(check, table, table.key(), last[Globals::kRow]);
  };
  check_keys(state.units, globals.last_uid);
  check_keys(state.corpses, globals.last_uid);
  check_keys(state.regiments, globals.last_regiment);
  check_keys(state.obstacles, globals.last_obstacle);
  check_keys(state.projectiles, globals.last_projectile);
}

void check_rows(const RuleChecker& check, const Scenario& scenario, const State& state) {
  for (const Slot corpse : state.corpses.slots()) {
    check.require(!state.units.find(state.corpses.uid(corpse)), "corpses.uid",
                  "names a living unit");
  }
  check.at_most(cells_of_units(scenario, state.units), bounds::kMaxCellsOfAllBodies, "units",
                "grid cells");
}

}  // namespace

tl::expected<void, std::string> check_consistency(const Scenario& scenario, const State& state) {
  const auto checked = run_checks([&](const RuleChecker& check) {
    check.require(state.globals.size() == 1, "globals", "must have one row");
    check.require(state.teams.size() == scenario.teams.size(), "teams",
                  "must have a row for each team");
    check_references(check, scenario, state);
    if (check.passed()) check_counters(check, state);
    if (check.passed()) check_rows(check, scenario, state);
  });
  if (!checked)
    return tl::unexpected("the snapshot does not fit the scenario: " + checked.error().message());
  return {};
}

}  // namespace phalanx::sim
