#pragma once

#include "sim/combat/engagement.h"
#include "sim/movement/pace.h"

namespace phalanx::sim {

inline constexpr std::int32_t kArrivalSubcm = kSubcmPerCm;
// Within so many of its own bounds from its goal, a unit may settle for where it is.
inline constexpr std::int32_t kNearGoalBounds = 20;

// Counts how long each unit has been held up, and notes its arrival.
class Progress {
 public:
  Progress(const Army& army, const Paces& paces, SimdLevel simd);

  // For at most kBatchSize units.
  void track(SlotRange slots, const Engagements& engagements) const;

  struct Batch;

 private:
  bool is_carried_along(Slot unit, const Engagements& engagements) const;

  Army army_;
  const Paces& paces_;
  void (*count_)(const Batch& batch, Lanes& marks);
};

// The unit is as near to its goal as it will get.
void arrive(const Army& army, Slot unit);

}  // namespace phalanx::sim
