#pragma once

#include <cstdint>

#include "sim/world.h"

namespace phalanx::match {

// A few bytes can order a whole army, which costs the daemon and every peer about as much as a
// tick. This spreads one seat's orders over ticks by the units that they take in.
class OrderPace {
 public:
  // In multiples of the units alive, which count as no fewer than kLeastWorldUnits.
  static constexpr std::int64_t kWorldsAtOnce = 2;
  static constexpr std::int64_t kWorldsPerSecond = 10;
  static constexpr std::int64_t kLeastWorldUnits = 100'000;

  void start_tick(const sim::World& world);
  bool has_room() const { return owed_units_ < room_units_; }
  void charge(const sim::Order& order, const sim::World& world);

 private:
  std::int64_t owed_units_ = 0;
  std::int64_t room_units_ = 0;
};

}  // namespace phalanx::match
