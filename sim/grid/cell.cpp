#include "sim/grid/cell.h"

#include <algorithm>
#include <atomic>
#include <thread>

namespace phalanx::sim {

void Cell::append_locked(Member member) {
  const std::atomic_ref lock(locked_);
  // The holder may have been descheduled, so spinning could cost a whole time slice.
  while (lock.exchange(1, std::memory_order_acquire) != 0) std::this_thread::yield();
  append(member);
  lock.store(0, std::memory_order_release);
}

void Cell::remove(Uid uid) {
  const Member* end = std::remove_if(storage(), storage() + count_,
                                     [&](Member member) { return member.uid() == uid; });
  count_ = static_cast<std::uint32_t>(end - storage());
}

void Cell::sort() {
  // Slots rise with UIDs, so a cell that one thread filled is in order already.
  if (!std::is_sorted(storage(), storage() + count_)) std::sort(storage(), storage() + count_);
}

void Cell::grow() {
  capacity_ *= 2;
  auto larger = std::make_unique<Member[]>(capacity_);
  std::copy_n(storage(), count_, larger.get());
  spill_ = std::move(larger);
}

}  // namespace phalanx::sim
