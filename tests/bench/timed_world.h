#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <vector>

#include "sim/world.h"

namespace phalanx::bench {

struct Times {
  // The last is that of the hashes.
  using ByPhase = std::array<double, sim::kPhaseNames.size() + 1>;

  double mean_ms() const;
  // 0.5 is the median, and 1 the worst.
  double quantile_ms(double share) const;
  ByPhase phase_ms() const;

  std::vector<double> tick_ms;
  ByPhase phase_totals_ms{};
  std::size_t deaths = 0;  // if the workload counts them
};

// A table with a column for each, by its name.
void print_phases(const std::vector<std::pair<const char*, const Times*>>& columns);

// Of three runs, the one in the middle, so that one disturbance of the machine does not count.
template <class Measure = decltype(&Times::mean_ms)>
Times median_of(std::array<Times, 3> runs, Measure measure = &Times::mean_ms) {
  std::ranges::sort(runs, {}, measure);
  return runs[1];
}
template <class Run, class Measure = decltype(&Times::mean_ms)>
Times median_run(const Run& run, Measure measure = &Times::mean_ms) {
  return median_of({run(), run(), run()}, measure);
}

// A world that times each whole tick, both hashes included.
class TimedWorld {
 public:
  TimedWorld(const sim::Scenario& scenario, std::size_t threads,
             sim::SimdLevel simd = sim::best_simd_level());
  TimedWorld(const TimedWorld&) = delete;
  TimedWorld& operator=(const TimedWorld&) = delete;

  void step(const std::vector<sim::TeamOrder>& orders = {});
  TimedWorld& run(int ticks);
  void forget_times() { times_ = {}; }

  const sim::World& world() const { return world_; }
  const Times& times() const { return times_; }

 private:
  double lap_ms();

  std::chrono::steady_clock::time_point lap_start_;
  Times times_;
  sim::World world_;
};

}  // namespace phalanx::bench
