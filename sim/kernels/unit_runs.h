#pragma once

#include <algorithm>

#include "sim/kernels/kernels.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// Calls visit(run) for runs of at most kBatchSize units of one type. A regiment's units lie
// together, so the runs are long.
template <class Visit>
void for_each_run(const Units& units, SlotRange slots, const Visit& visit) {
  const std::int32_t* types = units.type.values().data();
  for (std::size_t first = slots.first, last = 0; first < slots.last; first = last) {
    last = std::min(slots.last, first + kBatchSize);
    // An array equals itself moved by one exactly when all its elements are the same.
    if (types[first] != types[last - 1] ||
        !std::equal(types + first + 1, types + last, types + first)) {
      for (last = first + 1; types[last] == types[first];) ++last;
    }
    visit(SlotRange{first, last});
  }
}

// Calls visit(unit, mark) for the units whose marks are not 0.
template <class Visit>
void for_each_marked(SlotRange run, const BatchArray<std::int32_t>& marks, const Visit& visit) {
  // Listed first, since which units are marked is too hard to predict for a branch.
  BatchArray<std::uint32_t> lanes;
  std::size_t count = 0;
  for (std::uint32_t lane = 0; lane < run.size(); ++lane) {
    lanes[count] = lane;
    count += marks[lane] != 0 ? 1 : 0;
  }
  for (const std::uint32_t lane : std::span(lanes).first(count))
    visit(slot_at(run.first + lane), marks[lane]);
}

}  // namespace phalanx::sim
