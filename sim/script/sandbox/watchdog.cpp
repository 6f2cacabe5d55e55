#include "sim/script/sandbox/watchdog.h"

#include <chrono>
#include <ctime>

namespace phalanx::sim::script {
namespace {

constexpr std::int64_t kNsPerS = 1'000'000'000;

std::int64_t steady_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::int64_t process_cpu_ms() { return std::int64_t{std::clock()} * 1'000 / CLOCKS_PER_SEC; }

}  // namespace

void Watchdog::begin_tick() {
  entered_ns_ = steady_ns();
  earlier_calls_ns_ = 0;
  cpu_when_noticed_ms_.reset();
}

void Watchdog::enter() {
  if (depth_++ == 0) entered_ns_ = steady_ns();
}

void Watchdog::leave() {
  if (--depth_ == 0) earlier_calls_ns_ += steady_ns() - entered_ns_;
}

// The second half of the limit must be spent computing, so that a process that was stopped or
// starved is not blamed.
bool Watchdog::is_overdue() {
  const std::int64_t spent_ns = earlier_calls_ns_ + steady_ns() - entered_ns_;
  if (spent_ns < kLimitS * kNsPerS / 2) return false;
  if (!cpu_when_noticed_ms_) cpu_when_noticed_ms_ = process_cpu_ms();
  return spent_ns >= kLimitS * kNsPerS &&
         process_cpu_ms() - *cpu_when_noticed_ms_ >= kLimitS * 1'000 / 2;
}

}  // namespace phalanx::sim::script
