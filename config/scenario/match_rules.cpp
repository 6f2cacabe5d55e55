#include <algorithm>
#include <bit>
#include <limits>

#include "config/scenario/field_reader.h"

namespace phalanx::config {
namespace {

namespace bounds = sim::bounds;

constexpr std::int64_t kLargestInteger = std::numeric_limits<std::int64_t>::max();

std::int32_t read_rules_version(const Value& value) {
  const std::int32_t version = read_whole(value, bounds::kId).value_or(1);
  if (version > sim::kRulesVersion) {
    value.fail("this build has rules up to version " + std::to_string(sim::kRulesVersion) +
               ", not " + std::to_string(version));
  }
  // The version decides which keys there are.
  value.treat_error_as_root_cause();
  return version;
}

void read_grid(const Value& table, Draft& draft) {
  sim::GridRules& grid = draft.scenario.grid;
  read_fields(table, draft, grid);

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

}  // namespace

void read_match_rules(const Value& root, Draft& draft) {
  sim::Scenario& scenario = draft.scenario;
  scenario.rules_version = read_rules_version(root["rules_version"]);
  read_fields(root, draft, scenario);
  draft.scales = TickScales(scenario.tick_rate_hz);

  read_grid(root["grid"], draft);
  // Version 2's troops steer round each other, so its crowds press less.
  if (scenario.rules_version >= 2) scenario.physics = {.substeps = 4, .relaxation_sixteenths = 7};
  read_fields(root["physics"], draft, scenario.physics);
  read_fields(root["navigation"], draft, scenario.navigation);
  read_fields(root["combat"], draft, scenario.combat);
}

// A body lies in every cell that it covers, so cells far finer than the bodies only cost time.
void fit_grid_to_bodies(const Value& root, Draft& draft) {
  constexpr std::int32_t kAlwaysCoarseEnoughCm = 200;
  constexpr std::int32_t kBoundsInACell = 4;
  sim::Scenario& scenario = draft.scenario;
  if (scenario.rules_version < 2) return;
  std::int32_t largest_cm = 0;
  for (const sim::UnitType& type : scenario.types)
    largest_cm = std::max(largest_cm, type.bound_subcm() / sim::kSubcmPerCm);
  std::int32_t& size_cm = scenario.grid.cell_size_cm;
  const std::int32_t wanted_cm = size_cm;
  while (size_cm < std::min(kAlwaysCoarseEnoughCm, kBoundsInACell * largest_cm)) size_cm *= 2;
  if (size_cm == wanted_cm) return;
  root["grid"]["cell_size_cm"].warn(std::to_string(wanted_cm) + " is too fine for bodies of " +
                                    std::to_string(largest_cm) + " cm; using " +
                                    std::to_string(size_cm));
}

void read_victory(const Value& root, Draft& draft) {
  const Value table = root["victory"];
  sim::VictoryRules& victory = draft.scenario.victory;
  if (table["hold_s"].present() && !table["hold_area_cm"].present()) {
    table["hold_s"].fail("needs hold_area_cm, the area to hold");
  }
  read_fields(table, draft, victory);
  if (!victory.hold_area_subcm) victory.hold_ticks = sim::VictoryRules{}.hold_ticks;
  table["defender"].require_if(victory.at_time_limit == sim::TimeLimitRule::kDefender);
}

}  // namespace phalanx::config
