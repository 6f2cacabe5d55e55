#pragma once

#include <chrono>
#include <cstddef>

#include "protocol/wire/heartbeat.h"

namespace phalanx::match {

using wire::Duration;
using wire::Instant;

// docs/daemon.md says what happens at each of these.
struct Limits {
  std::size_t max_clients = 512;
  Duration handshake_timeout = std::chrono::seconds(10);
  Duration heartbeat_timeout = std::chrono::seconds(10);
  // Without progress on a download, a hash, a probe, or the orders that a lockstep tick awaits.
  Duration stall_timeout = std::chrono::seconds(30);
  // How long a lost player's seat is kept for its token.
  Duration seat_reservation = std::chrono::seconds(60);

  // These two are in the match's own time.
  Duration max_lag = std::chrono::seconds(30);
  Duration max_catch_up = std::chrono::minutes(10);

  std::size_t max_resyncs = 3;
  Duration resync_window = std::chrono::minutes(10);

  // Once the match is over this takes the place of stall_timeout, and is all that a viewer gets.
  Duration end_patience = std::chrono::seconds(5);
  Duration stop_patience = std::chrono::seconds(3);
};

inline std::int32_t ticks_in(Duration duration, std::int32_t tick_rate_hz) {
  return static_cast<std::int32_t>(duration * tick_rate_hz / std::chrono::seconds(1));
}

}  // namespace phalanx::match
