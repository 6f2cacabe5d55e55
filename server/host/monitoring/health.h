#pragma once

#include <atomic>
#include <optional>
#include <string_view>

#include "protocol/wire/heartbeat.h"

namespace phalanx::host {

// What the probes say. The tick's thread writes, and others read without ever waiting for it.
class Health {
 public:
  explicit Health(wire::Duration stuck_timeout) : stuck_timeout_(stuck_timeout) {}

  void note_loop_pass(wire::Instant now, bool takes_clients) {
    last_pass_at_ = now;
    stage_ = takes_clients ? Stage::kOpen : Stage::kOver;
  }

  // Loading may take long, and is no reason for a restart.
  std::optional<std::string_view> why_unhealthy(wire::Instant now) const {
    if (stage_ == Stage::kLoading || now - last_pass_at_.load() <= stuck_timeout_)
      return std::nullopt;
    return "the tick loop is stuck";
  }

  std::optional<std::string_view> why_unready(wire::Instant now) const {
    if (stage_ == Stage::kLoading) return "the match is loading";
    if (stage_ == Stage::kOver) return "the match is over";
    return why_unhealthy(now);
  }

 private:
  enum class Stage { kLoading, kOpen, kOver };

  wire::Duration stuck_timeout_;
  std::atomic<wire::Instant> last_pass_at_;
  std::atomic<Stage> stage_ = Stage::kLoading;
};

}  // namespace phalanx::host
