#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "sim/orders/assignment.h"
#include "sim/parallel/workers.h"

namespace phalanx::sim {

// Gives units their orders, now or after those they have, and moves each group on together.
class OrderFlow {
 public:
  explicit OrderFlow(const Army& army) : army_(army) {}

  // A queued one is ignored for a unit whose queue is full.
  void give(Slot unit, const Assignment& assignment, const OrderTerms& terms, bool queued);
  // Where the unit will be when it has done all that it has been told.
  Vec2 final_position(Slot unit);
  // Must follow the last of the calls above, before units are added or removed.
  void commit(Workers& workers);

  // Ends the attacks whose quarry is gone, starts queued orders, and turns patrols round.
  void advance(Workers& workers);

 private:
  struct UnitQueue {
    std::int32_t depth = 0;
    Slot last_row{};
    std::uint32_t first_valid_row = 0;  // earlier rows of this unit have been replaced
  };
  struct GroupTally {
    std::int32_t units = 0;
    std::int32_t under_way = 0;
    std::int32_t longest_wait_ticks = 0;
  };

  UnitQueue& queue_of(Slot unit);
  void follow_quarries();
  bool follow_quarry(Slot unit);
  std::int32_t middle_unit_of(std::int32_t regiment_id);
  void tally_groups();
  bool may_move_on(Slot unit) const;
  void turn_patrol_round(Slot unit) const;

  Army army_;
  // Indexed when first needed, so that many orders in one tick cost one pass over the queue.
  std::vector<UnitQueue> by_unit_;
  std::vector<Slot> spent_rows_;
  std::vector<bool> has_queue_;
  std::unordered_map<std::int32_t, GroupTally> groups_;
  std::unordered_map<std::int32_t, std::int32_t> middle_units_;
};

}  // namespace phalanx::sim
