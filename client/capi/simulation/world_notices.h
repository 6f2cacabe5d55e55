#pragma once

#include <optional>

#include "client/capi/core/notices.h"
#include "sim/state/hashes.h"

namespace phalanx::sim {
class World;
}

namespace phalanx::capi {

// Tells an offline world's caller what a daemon would tell its clients.
class WorldNotices {
 public:
  // After each step, and for a new world.
  void collect(const sim::World& world);

  void take_notice(phalanx_notice* notice) { notices_.take(notice); }
  void describe_result(const sim::World& world, sim::TickHashes hashes, phalanx_result* result);

 private:
  NoticeQueue notices_;
  std::optional<wire::MatchEnd> end_;  // holds the texts that were handed out
};

}  // namespace phalanx::capi
