#include "sim/grid/cell.h"

#include <algorithm>

namespace phalanx::sim {

void Cell::insert(Member member) {
  if (count_ == capacity_) grow();
  Member* place = storage() + count_++;
  for (const Member* first = storage(); place != first && member < place[-1]; --place) {
    *place = place[-1];
  }
  *place = member;
}

void Cell::grow() {
  capacity_ *= 2;
  auto larger = std::make_unique<Member[]>(capacity_);
  std::copy_n(storage(), count_, larger.get());
  spill_ = std::move(larger);
}

}  // namespace phalanx::sim
