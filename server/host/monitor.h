#pragma once

#include <memory>
#include <string_view>

#include "protocol/wire/heartbeat.h"
#include "server/host/network/observer.h"

namespace phalanx::host {

// What the daemon knows of its own health, and the HTTP pages: /healthz, /readyz, /metrics and the
// viewer. The tick's thread writes, and the network's reads without ever waiting for a tick.
class Monitor {
 public:
  // /healthz fails when the tick loop has not come round for this long.
  static constexpr wire::Duration kStuckAfter = std::chrono::seconds(15);

  Monitor(const Traffic& traffic, wire::Instant now);
  ~Monitor();

  void loop_came_round(wire::Instant now, bool takes_clients);
  void observe(const wire::MatchStatus& status);
  void count_tick(wire::Duration duration);
  void count_frame();
  void count_disconnect(wire::GoodbyeReason reason);

  HttpReply page(std::string_view target, wire::Instant now);

 private:
  struct Metrics;

  const Traffic& traffic_;
  std::atomic<wire::Instant> came_round_at_;
  std::atomic<bool> takes_clients_ = true;
  std::unique_ptr<Metrics> metrics_;
};

}  // namespace phalanx::host
