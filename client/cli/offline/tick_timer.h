#pragma once

#include <array>
#include <chrono>
#include <vector>

#include "client/cli/output/json.h"
#include "sim/world.h"

namespace phalanx::cli {

struct TickSummary {
  double mean_ms = 0;
  double p50_ms = 0;
  double p99_ms = 0;
  double max_ms = 0;
};

// Percentiles are by nearest rank. No samples give zeros.
TickSummary summarise(std::vector<double> samples_ms);

// Times whole ticks, from the start of the step to the end of both hashes, and their phases.
class TickTimer {
 public:
  void start_tick();
  void end_phase(sim::Phase phase);
  // Once the hashes are done.
  void end_tick();

  TickSummary summary() const { return summarise(ticks_ms_); }
  // The mean of each phase, and of "hashes".
  JsonObject phase_means_ms() const;

 private:
  using Clock = std::chrono::steady_clock;

  double lap_ms();

  Clock::time_point tick_start_;
  Clock::time_point lap_start_;
  std::vector<double> ticks_ms_;
  std::array<double, sim::kPhaseNames.size()> phase_totals_ms_{};
  double hashes_total_ms_ = 0;
};

}  // namespace phalanx::cli
