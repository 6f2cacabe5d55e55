#include "tests/bench/timed_world.h"

#include <algorithm>
#include <cmath>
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

double TimedWorld::lap_ms() {
  const Clock::time_point now = Clock::now();
  return Milliseconds(now - std::exchange(lap_start_, now)).count();
}

}  // namespace phalanx::bench
