#pragma once

#include "sim/kernels/lanes.h"
#include "sim/state/tables.h"

namespace phalanx::sim::version1 {

// Calls visit(run) for runs of at most kBatchSize units of one type.
template <class Visit>
void for_each_run(const Units& units, SlotRange slots, const Visit& visit) {
  for_each_equal_run(units.type.values(), slots,
                     [&](SlotRange run) { for_each_batch(run, visit); });
}

}  // namespace phalanx::sim::version1
