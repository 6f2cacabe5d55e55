#include "tests/bench/war.h"

#include <cstdlib>

#include "tests/bench/box2d_press.h"
#include "tests/bench/child.h"
#include "tests/bench/country.h"
#include "tests/bench/sections.h"
#include "tests/bench/workloads.h"

namespace phalanx::bench {
namespace {

sim::Scenario on_wooded_hills(sim::Scenario scenario) {
  std::mt19937 random(static_cast<std::uint32_t>(scenario.seed));
  scenario.map = wooded_hills(random);
  const std::int32_t half_side_subcm = sim::bounds::cm(50 * kCountrySideTiles);
  scenario.map->origin_subcm = {-half_side_subcm, -half_side_subcm};
  return scenario;
}

}  // namespace

std::string war_text(int units, bool is_bare) {
  const char* seed = std::getenv("WAR_SEED");
  std::vector<std::string> words{"scripts/war", "--fronts", std::to_string(units / kUnitsPerFront),
                                 "--seed", seed != nullptr ? seed : "1"};
  if (is_bare) words.emplace_back("--bare");
  return run_child(words).output;
}

Times time_war(const sim::Scenario& scenario, std::size_t threads) {
  TimedWorld war(scenario, threads);
  const std::size_t units = war.world().state().units.size();
  Times times = war.run(kWarTicks).times();
  times.deaths = units - war.world().state().units.size();
  return times;
}

void measure_war(Scoreboard& scores) {
  const sim::Scenario broken_ground = compile(war_text(kUnits));
  const sim::Scenario bare_field = compile(war_text(kUnits, true));
  const sim::Scenario map = on_wooded_hills(bare_field);
  const double box2d_ms = box2d_baseline().step_ms;
  // In turns, so that a slow minute of the machine falls on all alike.
  std::array<std::array<Times, 3>, 4> runs;
  for (std::size_t round = 0; round < 3; ++round) {
    runs[0][round] = time_war(broken_ground, 2);
    runs[1][round] = time_war(bare_field, 2);
    runs[2][round] = time_war(map, 2);
    runs[3][round] = time_war(broken_ground, 1);
  }
  const Times war = median_of(runs[0]);
  const Times bare = median_of(runs[1]);
  const Times on_map = median_of(runs[2]);
  const Times on_one = median_of(runs[3]);
  std::printf("\nThe war of 100,000 on two threads. Box2D's step in the press takes %.1f ms\n",
              box2d_ms);
  print_phases({{"war", &war}, {"bare", &bare}, {"map", &on_map}, {"1 thread", &on_one}});
  std::printf("  %-12s %10zu %10zu %10zu\n", "deaths", war.deaths, bare.deaths, on_map.deaths);

  scores.at_least("war: units that die", static_cast<double>(war.deaths), 8'000);
  scores.at_least("war: Box2D's press step over our p99 tick", box2d_ms / war.quantile_ms(0.99),
                  12);
  scores.at_most("war over the same armies on a bare field", war.mean_ms() / bare.mean_ms(), 1.4);
  scores.at_most("the same armies on wooded hills over the war", on_map.mean_ms() / war.mean_ms(),
                 1.3);
  scores.at_least("war: two threads against one", on_one.mean_ms() / war.mean_ms(), 1.7);
}

}  // namespace phalanx::bench
