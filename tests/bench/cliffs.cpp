#include <algorithm>

#include "tests/bench/cliffs_ratios.h"
#include "tests/bench/overlap.h"
#include "tests/bench/sections.h"
#include "tests/bench/workloads.h"

namespace phalanx::bench {
namespace {

constexpr sim::TeamId kRed{0};

// The press, with an order at a tick when it is dense. Only the ticks from then on count.
Times time_after(const std::string& text, const sim::Order& order) {
  TimedWorld press(compile(text), 2);
  press.run(kPressTicks * 2 / 3).forget_times();
  press.step({{kRed, order}});
  return press.run(kPressTicks / 3).times();
}

void report_pile() {
  constexpr int kBodies = 5'000;
  std::printf("\n%d bodies on one point, on two threads\n", kBodies);
  TimedWorld pile(compile("rules_version = 2\n" + pile_text(kBodies)), 2);
  for (const int seconds : {1, 2, 5, 10, 20}) {
    pile.forget_times();
    pile.run(30 * seconds - raw(pile.world().tick()));
    const sim::Units& units = pile.world().state().units;
    std::int32_t radius_subcm = 0;
    for (const sim::Slot unit : units.slots())
      radius_subcm = std::max(radius_subcm, length(units.position[unit]));
    std::printf(
        "  by %2d s: within %4.1f m, p99 overlap %5.1f%%; ticks: mean %6.2f ms, worst %6.2f ms\n",
        seconds, radius_subcm / (100.0 * sim::kSubcmPerCm), measure_overlap(pile.world()).p99,
        pile.times().mean_ms(), pile.times().quantile_ms(1));
  }
}

}  // namespace

void measure_cliffs(Scoreboard& scores) {
  compare_with_plain_battles(scores);
  const std::string press = "rules_version = 2\n" + press_text(kUnits);
  const double usual_ms = median_run([&] { return time_press(press, 2); }).quantile_ms(0.5);
  std::printf("\nWorst ticks on two threads, where the press's median is %.2f ms\n", usual_ms);
  const auto report = [&](const std::string& name, const auto& run) {
    const double worst_ms =
        median_run(run, [](const Times& times) { return times.quantile_ms(1); }).quantile_ms(1);
    std::printf("  %-44s %7.2f ms\n", name.c_str(), worst_ms);
    scores.at_most("worst tick over usual: " + name, worst_ms / usual_ms, 4);
  };
  const sim::Order march{
      .kind = sim::OrderKind::kMove,
      .units = {.kind = sim::SelectionKind::kRectangle, .rectangle_subcm = sim::bounds::kWorld},
      .to_subcm = {sim::bounds::cm(-50'000), 0}};
  const std::string wall =
      "\n[[obstacles]]\nshape = \"box\"\nat_cm = [-5000, 27000]\nsize_cm = [200, 60000]\n";
  report("50,000 die at once",
         [&] { return time_after(press, {.kind = sim::OrderKind::kSurrender}); });
  report("50,000 get a new goal", [&] { return time_after(press, march); });
  report("50,000 get a new goal behind a wall", [&] { return time_after(press + wall, march); });
  report("one giant among 100,000",
         [] { return time_press("rules_version = 2\n" + giant_text(kUnits), 2); });
  report("16 threads", [&] { return time_press(press, 16); });
  report_pile();
}

}  // namespace phalanx::bench
