#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "protocol/wire/messages.h"

namespace phalanx::wire {

// Protocol logic never reads this clock: it is handed the time, which in tests is virtual.
using Instant = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;

inline constexpr Duration kPingInterval = std::chrono::seconds(1);
inline constexpr Duration kDefaultHeartbeatTimeout = std::chrono::seconds(15);

// One end of a connection: says when to ping, and when the other end has been silent too long.
class Heartbeat {
 public:
  Heartbeat(Instant now, Duration timeout) : timeout_(timeout), heard_at_(now), pinged_at_(now) {}

  // Any traffic counts as a sign of life.
  void heard(Instant now) { heard_at_ = now; }

  bool has_expired(Instant now) const { return now - heard_at_ >= timeout_; }

  // Stamped with the milliseconds of `now`, so that its Pong tells the round-trip time.
  std::optional<Ping> poll_ping(Instant now) {
    if (now - pinged_at_ < kPingInterval) {
      return std::nullopt;
    }
    pinged_at_ = now;
    return Ping{static_cast<std::uint32_t>(now.time_since_epoch() / std::chrono::milliseconds(1))};
  }

  Instant next_deadline() const {
    return std::min(pinged_at_ + kPingInterval, heard_at_ + timeout_);
  }

 private:
  Duration timeout_;
  Instant heard_at_;
  Instant pinged_at_;
};

}  // namespace phalanx::wire
