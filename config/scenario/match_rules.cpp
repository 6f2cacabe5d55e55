#include <algorithm>
#include <bit>
#include <limits>

#include "config/scenario/sections.h"

namespace phalanx::config {
namespace {

namespace bounds = sim::bounds;

constexpr std::int64_t kLargestInteger = std::numeric_limits<std::int64_t>::max();

// Leaves the simulation's own default in place of an absent key.
void update_whole(const Value& value, sim::Range range, std::int32_t& setting) {
  setting = read_whole(value, range).value_or(setting);
}

std::int32_t read_rules_version(const Value& value) {
  const std::int32_t version = read_whole(value, bounds::kId).value_or(1);
  if (version > sim::kRulesVersion) {
    value.fail("this build has rules up to version " + std::to_string(sim::kRulesVersion) +
               ", not " + std::to_string(version));
  }
  return version;
}

void read_grid(const Value& table, sim::GridRules& grid) {
  update_whole(table["cell_size_cm"], bounds::kCellSizeCm, grid.cell_size_cm);

  const Value block_cells = table["block_cells"];
  const auto wanted = block_cells.integer(-kLargestInteger, kLargestInteger);
  if (!wanted) return;
  const auto held =
      std::clamp<std::int64_t>(*wanted, bounds::kBlockCells.min, bounds::kBlockCells.max);
  grid.block_cells = static_cast<std::int32_t>(std::bit_floor(static_cast<std::uint32_t>(held)));
  if (grid.block_cells != *wanted) {
    block_cells.warn(std::to_string(*wanted) + " is not a power of two from 4 to 64; using " +
                     std::to_string(grid.block_cells));
  }
}

void read_physics(const Value& table, sim::PhysicsRules& physics) {
  update_whole(table["substeps"], bounds::kSubsteps, physics.substeps);
  update_whole(table["relaxation_sixteenths"], bounds::kRelaxationSixteenths,
               physics.relaxation_sixteenths);
}

void read_navigation(const Value& table, sim::NavigationRules& navigation) {
  update_whole(table["cell_size_cm"], bounds::kNavigationCellCm, navigation.cell_size_cm);
  update_whole(table["max_cells"], bounds::kNavigationCells, navigation.max_cells);
  update_whole(table["work_cells_per_tick"], bounds::kNavigationWorkCells,
               navigation.work_cells_per_tick);
  update_whole(table["replan_period_ticks"], bounds::kStaggerTicks, navigation.replan_period_ticks);
}

void read_combat(const Value& table, sim::CombatRules& combat) {
  combat.friendly_fire = table["friendly_fire"].boolean().value_or(combat.friendly_fire);
  update_whole(table["retarget_period_ticks"], bounds::kStaggerTicks, combat.retarget_period_ticks);
}

}  // namespace

void read_match_rules(const Value& root, Draft& draft) {
  sim::Scenario& scenario = draft.scenario;
  scenario.name = root["name"].text(bounds::kMaxNameBytes).value_or(scenario.name);
  scenario.rules_version = read_rules_version(root["rules_version"]);
  scenario.seed = root["seed"].integer(0, kLargestInteger).value_or(1);
  update_whole(root["tick_rate_hz"], bounds::kTickRateHz, scenario.tick_rate_hz);
  draft.scales = TickScales(scenario.tick_rate_hz);
  scenario.time_limit_ticks =
      read_quantity(root["time_limit_s"], draft.scales.seconds, bounds::kPeriodTicks, 600);

  read_grid(root["grid"], scenario.grid);
  read_physics(root["physics"], scenario.physics);
  read_navigation(root["navigation"], scenario.navigation);
  read_combat(root["combat"], scenario.combat);
}

void read_victory(const Value& root, Draft& draft) {
  const Value table = root["victory"];
  sim::VictoryRules& victory = draft.scenario.victory;
  victory.annihilation = table["annihilation"].boolean().value_or(true);

  victory.hold_area_subcm = read_area(table["hold_area_cm"]);
  const Value hold_s = table["hold_s"];
  if (victory.hold_area_subcm) {
    victory.hold_ticks = read_period_ticks(hold_s, draft.scales, 30);
  } else if (hold_s.present()) {
    hold_s.fail("needs hold_area_cm, the area to hold");
  }

  victory.at_time_limit =
      read_id<sim::TimeLimitRule>(table["at_time_limit"],
                                  {"draw", "most_units", "most_health", "defender"})
          .value_or(sim::TimeLimitRule::kDraw);
  const bool needs_defender = victory.at_time_limit == sim::TimeLimitRule::kDefender;
  const Value defender = table["defender"].required_if(needs_defender);
  victory.defender = read_id<sim::AllianceId>(defender, draft.scenario.alliances);
}

}  // namespace phalanx::config
