#pragma once

#include <cassert>
#include <cstdint>

#include "server/match/limits.h"

namespace phalanx::match {

// When ticks are due. Each time is counted from the start, so no rounding or delay adds up.
class TickClock {
 public:
  // After a longer stall the match goes on from where it was, instead of racing to make it all up.
  static constexpr Duration kMaxDebt = std::chrono::seconds(10);

  // The first tick is due one period after `start`.
  TickClock(Instant start, std::int32_t tick_rate_hz, std::uint32_t speed_percent = 100)
      : start_(start), ticks_per_100_s_(std::int64_t{tick_rate_hz} * speed_percent) {
    assert(ticks_per_100_s_ > 0);
  }

  Instant next_due() const { return due(started_ticks_ + 1); }

  // Starts the tick that is due, and says whether it is more than a whole period late.
  bool start_tick(Instant now) {
    const Duration debt = now - next_due();
    ++started_ticks_;
    const bool is_late = now > next_due();
    if (debt > kMaxDebt) start_ += debt - kMaxDebt;
    return is_late;
  }

 private:
  Instant due(std::int64_t tick) const {
    constexpr Duration kSpan = std::chrono::seconds(100);
    return start_ + kSpan * (tick / ticks_per_100_s_) +
           kSpan * (tick % ticks_per_100_s_) / ticks_per_100_s_;
  }

  Instant start_;
  std::int64_t ticks_per_100_s_;
  std::int64_t started_ticks_ = 0;
};

}  // namespace phalanx::match
