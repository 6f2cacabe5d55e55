#include "client/cli/offline/tick_timer.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace phalanx::cli {

using TimerMilliseconds = std::chrono::duration<double, std::milli>;

TickSummary summarise(std::vector<double> samples_ms) {
  if (samples_ms.empty()) return {};
  std::sort(samples_ms.begin(), samples_ms.end());
  const std::size_t count = samples_ms.size();
  const auto percentile = [&](std::size_t percent) {
    return samples_ms[(count * percent + 99) / 100 - 1];
  };
  const double total_ms = std::accumulate(samples_ms.begin(), samples_ms.end(), 0.0);
  return {total_ms / static_cast<double>(count), percentile(50), percentile(99), samples_ms.back()};
}

void TickTimer::start_tick() { tick_start_ = lap_start_ = Clock::now(); }

void TickTimer::end_phase(sim::Phase phase) { phase_totals_ms_[sim::raw(phase)] += lap_ms(); }

void TickTimer::end_tick() {
  hashes_total_ms_ += lap_ms();
  ticks_ms_.push_back(TimerMilliseconds(lap_start_ - tick_start_).count());
}

JsonObject TickTimer::phase_means_ms() const {
  const auto ticks = static_cast<double>(std::max<std::size_t>(ticks_ms_.size(), 1));
  JsonObject means;
  for (std::size_t phase = 0; phase < sim::kPhaseNames.size(); ++phase) {
    means.add(sim::kPhaseNames[phase], phase_totals_ms_[phase] / ticks);
  }
  return means.add("hashes", hashes_total_ms_ / ticks);
}

double TickTimer::lap_ms() {
  const Clock::time_point now = Clock::now();
  return TimerMilliseconds(now - std::exchange(lap_start_, now)).count();
}

}  // namespace phalanx::cli
