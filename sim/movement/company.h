#pragma once

#include <span>
#include <vector>

#include "sim/kernels/simd.h"
#include "sim/math/box_tree.h"
#include "sim/orders/assignment.h"
#include "sim/parallel/workers.h"

namespace phalanx::sim {

// Finds the units that are near the box round another regiment. The others, while nothing holds
// them up, have nobody to look out for.
class Company {
 public:
  static constexpr std::int32_t kAlone = 0;
  static constexpr std::int32_t kNear = 1;
  static constexpr std::int32_t kNearAndWary = 2;  // its type has avoidance

  Company(const Army& army, SimdLevel simd);

  void update(Workers& workers);
  // By slot, one of the above.
  std::span<const std::int32_t> of_units() const { return of_units_; }

 private:
  void mark_members(std::size_t regiment);

  Army army_;
  Rect (*box_around_)(const Vec2Column& points, SlotRange rows);
  void (*mark_inside_)(const Vec2Column& points, SlotRange rows, Rect area, std::int32_t value,
                       std::int32_t* marks);
  std::vector<SlotRange> regiments_;
  std::vector<Rect> boxes_;  // of their bodies
  BoxTree tree_;
  std::vector<std::int32_t> of_units_;
};

}  // namespace phalanx::sim
