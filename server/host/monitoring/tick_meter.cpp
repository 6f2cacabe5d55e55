#include "server/host/monitoring/tick_meter.h"

#include <pthread.h>

#include <ctime>
#include <optional>
#include <utility>
#include <vector>

namespace phalanx::host {
namespace {

std::chrono::nanoseconds read_cpu_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

std::chrono::nanoseconds cpu_time_of_this_thread() {
  return read_cpu_clock(CLOCK_THREAD_CPUTIME_ID);
}

std::string_view TickTimes::name_of(std::size_t phase) {
  constexpr std::array<std::string_view, 3> kOwnNames{"sealing", "hashes", "publishing"};
  return phase < kSealing ? sim::kPhaseNames.at(phase) : kOwnNames.at(phase - kSealing);
}

// Learns each worker's CPU clock from the first task that it takes. Worker 0 is the caller.
class TickMeter::ClockedWorkers final : public sim::Workers {
 public:
  explicit ClockedWorkers(std::shared_ptr<sim::Workers> pool)
      : pool_(std::move(pool)), clocks_(pool_->count()) {}

  std::size_t count() const override { return pool_->count(); }

  void run(std::size_t tasks, Job job, const void* context) override {
    pool_->for_each(tasks, [&](std::size_t task, std::size_t worker) {
      if (!clocks_[worker]) pthread_getcpuclockid(pthread_self(), &clocks_[worker].emplace());
      job(context, task, worker);
    });
  }

  std::chrono::nanoseconds helpers_cpu_time() const {
    std::chrono::nanoseconds total{};
    for (std::size_t worker = 1; worker < clocks_.size(); ++worker) {
      if (const auto& clock = clocks_[worker]) total += read_cpu_clock(*clock);
    }
    return total;
  }

 private:
  std::shared_ptr<sim::Workers> pool_;
  std::vector<std::optional<clockid_t>> clocks_;
};

sim::WorldOptions TickMeter::instrument(sim::WorldOptions options) {
  workers_ = std::make_shared<ClockedWorkers>(std::move(options.workers));
  options.workers = workers_;
  options.on_phase_end = [this](sim::Phase phase) { end_phase(sim::raw(phase)); };
  return options;
}

void TickMeter::start_tick(std::chrono::steady_clock::time_point now) {
  times_ = {};
  lap_start_ = now;
}

void TickMeter::end_phase(std::size_t phase) {
  const auto now = std::chrono::steady_clock::now();
  times_.phases.at(phase) += now - std::exchange(lap_start_, now);
}

std::chrono::nanoseconds TickMeter::cpu_time() const {
  const std::chrono::nanoseconds own = cpu_time_of_this_thread();
  return workers_ ? own + workers_->helpers_cpu_time() : own;
}

}  // namespace phalanx::host
