#pragma once

#include <span>
#include <vector>

#include "sim/kernels/simd.h"
#include "sim/orders/assignment.h"
#include "sim/parallel/workers.h"

namespace phalanx::sim {

// How fast each unit can go in this tick.
class Paces {
 public:
  Paces(const Army& army, SimdLevel simd);

  void update(Workers& workers);

  // By slot: the most that it can make, on its ground and with its wounds and statuses.
  std::span<const std::int32_t> top_speeds() const { return top_; }
  // The same within its order's pace.
  std::span<const std::int32_t> marching_speeds() const { return marching_; }

 private:
  Army army_;
  void (*work_out_)(const Army& army, SlotRange run, std::int32_t* top, std::int32_t* marching);
  std::vector<std::int32_t> top_;
  std::vector<std::int32_t> marching_;
};

// Whether the anchor is moving its units' places, or they are waiting for them beyond a defile.
constexpr bool leads_its_units(March march) {
  return march == March::kMarching || march == March::kFiling || march == March::kClosing;
}

}  // namespace phalanx::sim
