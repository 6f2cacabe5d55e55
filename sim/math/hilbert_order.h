#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/math/vec2.h"

namespace phalanx::sim {

// Orders boxes along Hilbert's curve, so that those near each other in the list are near in space.
class HilbertOrder {
 public:
  // `items` become places in `boxes`, which lie within ±2^30.
  void sort(std::span<const Rect> boxes, std::vector<std::uint32_t>& items);

 private:
  std::vector<std::uint64_t> keys_;
  std::vector<std::uint64_t> spare_;
};

}  // namespace phalanx::sim
