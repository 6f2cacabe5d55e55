#pragma once

#include "sim/parallel/workers.h"

namespace phalanx::sim {

// Calls body(index, worker) for each index below `count`, for jobs that are each too slow for a
// task of kChunkRows and too quick for one of their own.
template <class Body>
void for_each_in_tasks_of(std::size_t per_task, Workers& workers, std::size_t count,
                          const Body& body) {
  workers.for_each((count + per_task - 1) / per_task, [&](std::size_t task, std::size_t worker) {
    const std::size_t last = std::min(count, (task + 1) * per_task);
    for (std::size_t index = task * per_task; index < last; ++index) body(index, worker);
  });
}

}  // namespace phalanx::sim
