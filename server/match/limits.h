#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include "protocol/wire/heartbeat.h"

namespace phalanx::match {

using wire::Duration;
using wire::Instant;

// Each comment ends with the reason for which a client beyond the limit is dropped.
struct Limits {
  std::size_t max_clients = 512;                          // server_full
  Duration heartbeat_timeout = std::chrono::seconds(10);  // heartbeat_timeout
  // Without progress on a download, a hash, a probe, or the orders that a lockstep tick awaits:
  // stalled.
  Duration stall_timeout = std::chrono::seconds(30);

  // For each seat that a client holds. Two seconds' worth may come at once: too_many_orders.
  std::size_t max_orders_per_second = 256;
  // The UIDs that one order may list, up to sim::bounds::kMaxUidsPerOrder: order_too_large.
  std::size_t max_units_per_order = 262'144;
  // Pings, pongs, subscriptions, and ready, pause and playback requests. Two seconds' worth may
  // come at once: too_many_requests.
  std::size_t max_requests_per_second = 512;
  // Each joining peer needs one. Counted for each address: too_many_snapshots.
  std::size_t max_snapshots_per_minute = 600;
  // What the rows in a peer's ProbeReply may decompress to: message_too_large.
  std::size_t max_unpacked_bytes = std::size_t{128} << 20;
  // From 1 to 255. Nobody is dropped: a viewer gets no more frames until it acknowledges one.
  std::size_t max_unacknowledged_frames = 8;

  // How far a peer's hashes may lag, in the match's own time, after and before it has first caught
  // up: too_far_behind.
  Duration max_lag = std::chrono::seconds(30);
  Duration max_catch_up = std::chrono::minutes(10);

  std::size_t max_resyncs = 3;  // within the window: keeps_diverging
  Duration resync_window = std::chrono::minutes(10);

  // Once the match is over this takes the place of stall_timeout, and is all that a viewer gets.
  // In realtime pacing a peer gets six times as long in all.
  Duration end_patience = std::chrono::seconds(5);
  Duration stop_patience = std::chrono::seconds(2);
};

inline std::int32_t ticks_in(Duration duration, std::int32_t tick_rate_hz) {
  return static_cast<std::int32_t>(duration * tick_rate_hz / std::chrono::seconds(1));
}

// Rounded up, so that a time that is still to run never reads as none.
inline std::uint32_t whole_ms(Duration duration) {
  const auto count = std::chrono::ceil<std::chrono::milliseconds>(duration).count();
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(count, 0, UINT32_MAX));
}

}  // namespace phalanx::match
