#pragma once

#include <cstdint>
#include <vector>

#include "sim/parallel/workers.h"
#include "sim/state/tables.h"

namespace phalanx::sim::version1 {

// Gives units their orders, now or after those they have. It indexes the queue by unit when first
// needed, so that many orders in one tick cost one pass over it.
class OrderQueue {
 public:
  explicit OrderQueue(State& state) : units_(state.units), queue_(state.queued_orders) {}

  void replace(Slot unit, const Assignment& assignment);
  // Ignored for a unit whose queue is full.
  void append(Slot unit, const Assignment& assignment);
  // Where the unit will be when it has done all that it has been told.
  Vec2 final_position(Slot unit);

  // Must follow the last of the calls above, before units are added or removed.
  void commit(Workers& workers);
  // Starts the next order of each unit that has finished one.
  void advance(Workers& workers);

 private:
  struct UnitQueue {
    std::int32_t depth = 0;
    Slot last_row{};
    std::uint32_t first_valid_row = 0;  // earlier rows of this unit have been replaced
  };

  UnitQueue& queue_of(Slot unit);

  Units& units_;
  QueuedOrders& queue_;
  std::vector<UnitQueue> by_unit_;  // empty between ticks
  std::vector<Slot> spent_rows_;
};

}  // namespace phalanx::sim::version1
