#pragma once

#include <memory>
#include <string>

#include "server/host/monitoring/tick_meter.h"
#include "server/host/network/observer.h"

namespace phalanx::host {

enum class FrameDrop { kSlowViewer, kOverload };

// What the tick loop reports a few times a second.
struct Observation {
  wire::MatchStatus status;
  std::size_t units = 0;
  std::size_t disk_backlog_bytes = 0;
  std::chrono::nanoseconds tick_cpu_time{};
};

// The daemon's Prometheus metrics. Any thread may count, and none ever waits for a tick.
class Monitor {
 public:
  explicit Monitor(const Traffic& traffic);
  ~Monitor();

  // The next observations count from zero again, and add to the totals so far.
  void start_match();
  void observe(const Observation& observation);
  void count_tick(const TickTimes& times);
  void count_frame();
  void count_dropped_frames(FrameDrop cause, std::size_t count);
  void count_disconnect(wire::GoodbyeReason reason);
  void count_accept_failure();

  // For one thread at a time.
  std::string page();

 private:
  struct Metrics;

  const Traffic& traffic_;
  std::unique_ptr<Metrics> metrics_;
};

}  // namespace phalanx::host
