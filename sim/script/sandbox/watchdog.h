#pragma once

#include <cstdint>
#include <optional>

namespace phalanx::sim::script {

// Stops a script whose instructions are few but slow, as with colliding keys. It is the one clock
// in the simulation, and can only fail a match, never decide one.
class Watchdog {
 public:
  static constexpr std::int64_t kLimitS = 10;

  void begin_tick();
  // Around each call of a script. Calls may nest.
  void enter();
  void leave();
  // Only during a call.
  bool is_overdue();

 private:
  int depth_ = 0;
  std::int64_t entered_ns_ = 0;
  std::int64_t earlier_calls_ns_ = 0;
  std::optional<std::int64_t> cpu_when_noticed_ms_;
};

}  // namespace phalanx::sim::script
