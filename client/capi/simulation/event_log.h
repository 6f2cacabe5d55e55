#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "client/capi/include/phalanx.h"
#include "sim/world.h"

namespace phalanx::capi {

// The events of a step, which may have many ticks.
class EventLog {
 public:
  static constexpr std::size_t kMaxEvents = std::size_t{1} << 22;

  void clear();
  // Those of the world's last tick.
  void add(const sim::World& world);
  // Fails rather than give only some.
  std::span<const phalanx_event> events() const;

 private:
  std::vector<phalanx_event> events_;
  bool has_overflowed_ = false;
};

}  // namespace phalanx::capi
