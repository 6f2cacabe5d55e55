#pragma once

#include <span>
#include <vector>

#include "sim/kernels/simd.h"
#include "sim/orders/assignment.h"
#include "sim/sight/sight.h"

namespace phalanx::sim {

bool is_in_range(const Army& army, Slot unit, Slot target, const Sight& sight);

// Lets each unit keep its target from tick to tick, and says when it is time to search again.
class TargetWatch {
 public:
  struct Seeker {
    Slot unit{};
    bool had_no_target = false;
  };

  TargetWatch(const Army& army, SimdLevel simd);

  // Sets these units' elements of `targets`, and appends those who must search.
  void keep_targets(SlotRange slots, const Sight& sight, std::span<Slot> targets,
                    std::vector<Seeker>& seekers) const;

  struct Batch;

 private:
  bool must_search(Slot unit, Slot& target, std::int32_t mark, const Sight& sight) const;
  Slot stand_in_for_the_fallen(Slot unit, const Sight& sight) const;
  std::uint32_t turns_between_searches(Slot unit, Slot target) const;

  Army army_;
  // Whose turn comes when differs with the seed, or it would favour one side in every run.
  std::int32_t shuffle_;
  void (*mark_)(const Batch& batch, Lanes& marks);
};

}  // namespace phalanx::sim
