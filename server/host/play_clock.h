#pragma once

#include <chrono>
#include <utility>

#include "protocol/wire/heartbeat.h"

namespace phalanx::host {

// A match's time. It can leave out a stall, in which the daemon did not run at all: it was stopped,
// frozen or swapped out. Then no tick falls due, and no timeout runs, while nobody could play.
class PlayClock {
 public:
  // A shorter delay is made up. The tick loop itself never sleeps nearly as long.
  static constexpr wire::Duration kShortestStall = std::chrono::seconds(1);

  PlayClock(wire::Instant real, wire::Duration cpu_time) : real_(real), cpu_time_(cpu_time) {}

  // Takes the real time and the CPU time of the tick's thread. Gives the stall since the last
  // call, or zero. A slow tick is no stall, since that has to count as overload.
  wire::Duration observe(wire::Instant real, wire::Duration cpu_time) {
    const wire::Duration passed = real - std::exchange(real_, real);
    const wire::Duration idle = passed - (cpu_time - std::exchange(cpu_time_, cpu_time));
    return idle >= kShortestStall ? idle : wire::Duration::zero();
  }

  void leave_out(wire::Duration stall) { left_out_ += stall; }

  // As of the last `observe`.
  wire::Instant now() const { return real_ - left_out_; }
  wire::Instant real_time_of(wire::Instant instant) const { return instant + left_out_; }

 private:
  wire::Instant real_;
  wire::Duration cpu_time_;
  wire::Duration left_out_{};
};

}  // namespace phalanx::host
