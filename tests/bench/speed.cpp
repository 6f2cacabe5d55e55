#include <algorithm>

#include "tests/bench/box2d_press.h"
#include "tests/bench/sections.h"
#include "tests/bench/workloads.h"

namespace phalanx::bench {
namespace {

void print_row(const std::string& name, const Times& times, const Baseline& box2d) {
  std::printf("  %-28s %8.2f %8.2f %8.1fx\n", name.c_str(), times.mean_ms(),
              times.quantile_ms(0.99), box2d.step_ms / times.mean_ms());
}

void print_phases(const std::vector<std::pair<const char*, const Times*>>& columns) {
  std::printf("\n%-14s", "ms by phase");
  for (const auto& [name, times] : columns) std::printf(" %10s", name);
  for (std::size_t phase = 0; phase <= sim::kPhaseNames.size(); ++phase) {
    std::printf("\n  %-12s", phase < sim::kPhaseNames.size()
                                 ? std::string(sim::kPhaseNames[phase]).c_str()
                                 : "hashes");
    for (const auto& [name, times] : columns) std::printf(" %10.2f", times->phase_ms()[phase]);
  }
  std::puts("");
}

// That the battle is the one that its target speaks of.
void describe_battle(Scoreboard& scores) {
  TimedWorld battle(compile(battle_text(kUnits)), 2);
  battle.run(kBattleWarmUpTicks);
  double least_share = 1;
  std::ptrdiff_t shots = 0;
  for (int tick = 0; tick < kBattleTicks; ++tick) {
    battle.step();
    least_share = std::min(least_share, share_in_melee(battle.world()));
    shots +=
        std::ranges::count(battle.world().events(), sim::EventKind::kLaunch, &sim::Event::kind);
  }
  std::printf("\nThe battle: %td arrows in %d ticks, and %zu units left\n", shots, kBattleTicks,
              battle.world().state().units.size());
  scores.at_least("battle: least share of units in melee on any tick", least_share, 0.2);
}

double hash_percent(const Times& times) { return 100 * times.phase_ms().back() / times.mean_ms(); }

}  // namespace

void measure_speed(Scoreboard& scores) {
  const sim::Scenario scenario = compile(press_text(kUnits));
  const Baseline box2d = run_box2d(scenario);
  std::printf("\n%d units %26s %8s %9s\n", kUnits, "mean ms", "p99 ms", "vs Box2D");
  std::printf("  %-28s %8.2f   overlap %.2f%%, p99 %.2f%%\n", "Box2D, the press", box2d.step_ms,
              box2d.overlap.mean, box2d.overlap.p99);
  Times press;
  for (const sim::SimdLevel level : sim::available_simd_levels()) {
    const Times times =
        median_run([&] { return TimedWorld(scenario, 1, level).run(kPressTicks).times(); });
    print_row("press, 1 thread, " + std::string(name_of(level)), times, box2d);
    if (level == sim::best_simd_level()) press = times;
  }
  const Times press_on_two = median_run([] { return time_press(press_text(kUnits), 2); });
  print_row("press, 2 threads", press_on_two, box2d);
  const Times resting = median_run([] { return time_press(resting_text(kUnits), 1); });
  print_row("resting, 1 thread", resting, box2d);
  const Times battle = median_run([] { return time_battle(kUnits, 1); });
  print_row("battle, 1 thread", battle, box2d);
  const Times battle_on_two = median_run([] { return time_battle(kUnits, 2); });
  print_row("battle, 2 threads", battle_on_two, box2d);
  print_phases({{"press 1", &press},
                {"press 2", &press_on_two},
                {"battle 1", &battle},
                {"battle 2", &battle_on_two},
                {"resting 1", &resting}});

  scores.at_least("press: Box2D's step over our tick, one thread", box2d.step_ms / press.mean_ms(),
                  25);
  score_overlap(measure_overlap(TimedWorld(scenario, 2).run(kPressTicks).world()), scores);
  scores.at_least("battle: Box2D's press step over our p99 tick, two threads",
                  box2d.step_ms / battle_on_two.quantile_ms(0.99), 15);
  describe_battle(scores);
  scores.at_least("press: two threads against one", press.mean_ms() / press_on_two.mean_ms(), 1.7);
  scores.at_least("battle: two threads against one", battle.mean_ms() / battle_on_two.mean_ms(),
                  1.7);
  scores.at_most("press: both hashes, % of the tick", hash_percent(press), 15);
  scores.at_most("battle: both hashes, % of the tick", hash_percent(battle), 15);
  scores.at_most("resting units against the press", resting.mean_ms() / press.mean_ms(), 1.0 / 3);
}

}  // namespace phalanx::bench
