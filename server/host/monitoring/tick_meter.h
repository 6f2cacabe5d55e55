#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <string_view>

#include "sim/world.h"

namespace phalanx::host {

// Where one tick's time went: the simulation's phases, then the three around them.
struct TickTimes {
  static constexpr std::size_t kSealing = sim::kPhaseNames.size();
  static constexpr std::size_t kHashes = kSealing + 1;
  static constexpr std::size_t kPublishing = kSealing + 2;
  static constexpr std::size_t kPhases = kSealing + 3;

  static std::string_view name_of(std::size_t phase);

  std::array<std::chrono::steady_clock::duration, kPhases> phases{};
};

std::chrono::nanoseconds cpu_time_of_this_thread();

// Measures the tick's path: the thread that steps the world, and the simulation's workers.
class TickMeter {
 public:
  // Call it once. The meter must outlive the world that is made with the result.
  sim::WorldOptions instrument(sim::WorldOptions options);

  void start_tick(std::chrono::steady_clock::time_point now);
  void end_phase(std::size_t phase);
  const TickTimes& times() const { return times_; }

  // All that those threads have used so far, in and between ticks. For the stepping thread to call.
  std::chrono::nanoseconds cpu_time() const;

 private:
  class ClockedWorkers;

  std::shared_ptr<ClockedWorkers> workers_;
  std::chrono::steady_clock::time_point lap_start_;
  TickTimes times_;
};

}  // namespace phalanx::host
