#include "tests/bench/timed_world.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <utility>

namespace phalanx::bench {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

TimedWorld::TimedWorld(const sim::Scenario& scenario, std::size_t threads, sim::SimdLevel simd)
    : world_(sim::World::create(scenario, {sim::make_thread_pool(threads),
                                           simd,
                                           {},
                                           [this](sim::Phase phase) {
                                             times_.phase_totals_ms[raw(phase)] += lap_ms();
                                           }})
                 .value()) {}

void TimedWorld::step(const std::vector<sim::TeamOrder>& orders) {
  const Clock::time_point start = lap_start_ = Clock::now();
  world_.step({world_.tick() + 1, orders});
  world_.hashes();
  times_.phase_totals_ms.back() += lap_ms();
  times_.tick_ms.push_back(Milliseconds(lap_start_ - start).count());
}

TimedWorld& TimedWorld::run(int ticks) {
  for (int tick = 0; tick < ticks; ++tick) step();
  return *this;
}

double Times::mean_ms() const {
  return std::reduce(tick_ms.begin(), tick_ms.end()) / static_cast<double>(tick_ms.size());
}

double Times::quantile_ms(double share) const {
  std::vector<double> sorted = tick_ms;
  std::ranges::sort(sorted);
  return sorted[static_cast<std::size_t>(std::ceil(share * static_cast<double>(sorted.size()))) -
                1];
}

Times::ByPhase Times::phase_ms() const {
  ByPhase means = phase_totals_ms;
  for (double& mean : means) mean /= static_cast<double>(tick_ms.size());
  return means;
}

void print_phases(const std::vector<std::pair<const char*, const Times*>>& columns) {
  const auto print_row = [&](std::string_view name, const auto& measure) {
    std::printf("\n  %-12s", std::string(name).c_str());
    for (const auto& column : columns) std::printf(" %10.2f", measure(*column.second));
  };
  std::printf("  %-12s", "ms a tick");
  for (const auto& column : columns) std::printf(" %10s", column.first);
  for (std::size_t phase = 0; phase <= sim::kPhaseNames.size(); ++phase) {
    print_row(phase < sim::kPhaseNames.size() ? sim::kPhaseNames[phase] : "hashes",
              [&](const Times& times) { return times.phase_ms()[phase]; });
  }
  print_row("mean", [](const Times& times) { return times.mean_ms(); });
  print_row("p99", [](const Times& times) { return times.quantile_ms(0.99); });
  print_row("worst", [](const Times& times) { return times.quantile_ms(1); });
  std::puts("");
}

double TimedWorld::lap_ms() {
  const Clock::time_point now = Clock::now();
  return Milliseconds(now - std::exchange(lap_start_, now)).count();
}

}  // namespace phalanx::bench
