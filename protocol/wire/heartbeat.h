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
    return Ping{stamp_of(now)};
  }

  // A Pong whose stamp cannot be a recent one of ours is ignored.
  void answered(const Pong& pong, Instant now) {
    const Duration sample = std::chrono::milliseconds(stamp_of(now) - pong.stamp);
    if (sample > timeout_) return;
    round_trip_ = round_trip_ ? (3 * *round_trip_ + sample) / 4 : sample;
  }

  // Smoothed over the last few Pongs. Nothing before the first.
  std::optional<Duration> round_trip() const { return round_trip_; }

  Instant next_deadline() const {
    return std::min(pinged_at_ + kPingInterval, heard_at_ + timeout_);
  }

 private:
  static std::uint32_t stamp_of(Instant now) {
    return static_cast<std::uint32_t>(now.time_since_epoch() / std::chrono::milliseconds(1));
  }

  Duration timeout_;
  Instant heard_at_;
  Instant pinged_at_;
  std::optional<Duration> round_trip_;
};

}  // namespace phalanx::wire
