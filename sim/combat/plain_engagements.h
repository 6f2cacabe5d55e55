#pragma once

#include <span>
#include <vector>

#include "sim/combat/engagement.h"
#include "sim/kernels/simd.h"
#include "sim/orders/assignment.h"
#include "sim/sight/sight.h"

namespace phalanx::sim {

// Most units are plainly in or out of their target's reach, and between blows. This sets their
// engagements, and marks the others for Striking to look at.
class PlainEngagements {
 public:
  PlainEngagements(const Army& army, SimdLevel simd);

  // For at most kBatchSize units. `targets` are by slot.
  void engage(SlotRange slots, std::span<const Slot> targets, const Sight& sight,
              Engagements& engagements, Lanes& marks) const;

  struct Batch;

 private:
  struct Size {
    std::int32_t radius_subcm = 0;
    std::int32_t half_length_subcm = 0;
  };

  void measure_targets(Batch& batch, std::span<const Slot> targets) const;

  Army army_;
  std::vector<Size> sizes_;  // by type
  void (*judge_)(const Batch& batch, Lanes& marks);
};

}  // namespace phalanx::sim
