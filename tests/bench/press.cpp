#include "tests/bench/box2d_press.h"
#include "tests/bench/sections.h"
#include "tests/bench/workloads.h"

namespace phalanx::bench {
namespace {

void measure_press_under(int version, Scoreboard& scores) {
  const std::string top = "rules_version = " + std::to_string(version) + "\n";
  const sim::Scenario scenario = compile(top + press_text(kUnits));
  const double box2d_ms = box2d_baseline().step_ms;
  std::printf("\nThe press under rules version %d\n", version);
  Times press;
  for (const sim::SimdLevel level : sim::available_simd_levels()) {
    const Times times =
        median_run([&] { return TimedWorld(scenario, 1, level).run(kPressTicks).times(); });
    std::printf("  1 thread, %-8s %8.2f ms, %5.1f times Box2D\n",
                std::string(name_of(level)).c_str(), times.mean_ms(), box2d_ms / times.mean_ms());
    if (level == sim::best_simd_level()) press = times;
  }
  const Times on_two = median_run([&] { return time_press(top + press_text(kUnits), 2); });
  const Times resting = median_run([&] { return time_press(top + resting_text(kUnits), 1); });
  print_phases({{"1 thread", &press}, {"2 threads", &on_two}, {"resting", &resting}});

  const std::string name = "press, version " + std::to_string(version) + ": ";
  scores.at_least(name + "Box2D's step over our tick, one thread", box2d_ms / press.mean_ms(), 35);
  score_overlap(measure_overlap(TimedWorld(scenario, 2).run(kPressTicks).world()), scores);
  scores.at_least(name + "two threads against one", press.mean_ms() / on_two.mean_ms(), 1.7);
  scores.at_most(name + "resting units against it", resting.mean_ms() / press.mean_ms(), 1.0 / 3);
}

}  // namespace

void measure_press(Scoreboard& scores) {
  const Baseline& box2d = box2d_baseline();
  std::printf("\nBox2D's step in the press takes %.1f ms. Its overlap is %.2f%%, p99 %.2f%%\n",
              box2d.step_ms, box2d.overlap.mean, box2d.overlap.p99);
  for (const int version : {1, 2}) measure_press_under(version, scores);
}

}  // namespace phalanx::bench
