#pragma once

#include <cstdint>

#include "sim/rules/ids.h"

namespace phalanx::sim {

// Spreads a periodic job over the ticks of its period, by UID.
class Stagger {
 public:
  constexpr Stagger(Tick tick, std::int32_t period_ticks)
      : period_ticks_(period_ticks), turn_(raw(tick) % period_ticks) {}

  // So that no rank or file of a regiment shares a turn. The high bits are the best mixed.
  static constexpr std::uint32_t scrambled(Uid uid) {
    return static_cast<std::uint32_t>(raw(uid)) * 0x9e3779b9U;
  }

  constexpr bool is_due(Uid uid) const {
    return std::uint64_t{scrambled(uid)} * period_ticks_ >> 32 == turn_;
  }

 private:
  std::uint32_t period_ticks_;
  std::uint32_t turn_;
};

}  // namespace phalanx::sim
