#include <map>

#include "sim/rules/footprint.h"
#include "sim/rules/rule_checker.h"

namespace phalanx::sim {
namespace {

std::int64_t units_of(const Regiment& regiment) {
  return std::int64_t{regiment.size_x} * regiment.size_y;
}

// About how many of its own regiment each unit overlaps, itself included.
std::int64_t stack_depth(const Scenario& scenario, const Regiment& regiment) {
  const std::int64_t across = 4 * std::int64_t{scenario.type(regiment.type).radius_subcm};
  const auto along_side = [&](std::int64_t units) {
    const std::int64_t side =
        (units - 1) * regiment.spacing_subcm + 2 * std::int64_t{regiment.jitter_subcm};
    return side <= across ? kMilli : across * kMilli / side + 1;
  };
  return std::max<std::int64_t>(1, units_of(regiment) * along_side(regiment.size_x) *
                                       along_side(regiment.size_y) / square(kMilli));
}

class Totals {
 public:
  explicit Totals(const Scenario& scenario) : scenario_(scenario) {}

  void add(const RuleChecker& check, const Regiment& regiment) {
    if (!check.passed()) return;
    units_ += units_of(regiment);
    check.at_most(units_, bounds::kMaxUnits, "size", "units in all");
    if (!check.passed()) return;
    cells_ += units_of(regiment) * cells_per_body(scenario_.type(regiment.type), scenario_.grid);
    check.at_most(cells_, bounds::kMaxCellsOfAllBodies, "size",
                  "grid cells under all bodies (raise grid.cell_size_cm)");

    // Regiments on one spot overlap each other as well.
    std::int64_t& depth_there = depths_[{regiment.at_subcm.x, regiment.at_subcm.y}];
    const std::int64_t depth = stack_depth(scenario_, regiment);
    stacked_pairs_ += units_of(regiment) * (depth + 2 * depth_there) / 2;
    depth_there += depth;
    check.at_most(stacked_pairs_, bounds::kMaxStackedPairs, "spacing_cm",
                  "pairs of overlapping bodies (spread the units out)");
  }

 private:
  const Scenario& scenario_;
  std::int64_t units_ = 0;
  std::int64_t cells_ = 0;
  std::int64_t stacked_pairs_ = 0;
  std::map<std::pair<std::int32_t, std::int32_t>, std::int64_t> depths_;
};

}  // namespace

void check_totals(const RuleChecker& check, const Scenario& scenario) {
  Totals at_start(scenario);
  for (std::size_t index = 0; index < scenario.regiments.size(); ++index) {
    at_start.add(check.under("regiments", index), scenario.regiments[index]);
  }
  // Earlier waves may be dead by then, so each spawner's largest is checked alone.
  for (std::size_t index = 0; index < scenario.spawners.size(); ++index) {
    const Spawner& spawner = scenario.spawners[index];
    const Regiment largest = regiment_for_wave(spawner, spawner.waves - 1);
    Totals(scenario).add(check.under("spawners", index), largest);
    check.under("spawners", index).in_world(extent_of(largest), "growth_x");
  }
}

}  // namespace phalanx::sim
