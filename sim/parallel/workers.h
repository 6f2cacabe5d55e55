#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "sim/rules/ids.h"

namespace phalanx::sim {

// The job system that a world runs its passes on. An engine may supply its own.
class Workers {
 public:
  // `worker` is below count(), and no two jobs that run at once share one.
  using Job = void (*)(const void* context, std::size_t task, std::size_t worker);

  virtual ~Workers() = default;

  virtual std::size_t count() const = 0;
  // Runs the job once for each task below `tasks`, in any order, and returns when all are done.
  virtual void run(std::size_t tasks, Job job, const void* context) = 0;

  // Calls body(task, worker).
  template <class Body>
  void for_each(std::size_t tasks, const Body& body) {
    const Job job = [](const void* context, std::size_t task, std::size_t worker) {
      (*static_cast<const Body*>(context))(task, worker);
    };
    run(tasks, job, &body);
  }
};

inline constexpr std::size_t kMaxThreads = 256;

// A pool of `threads` workers, of which the caller is one. One caller may use it at a time.
std::shared_ptr<Workers> make_thread_pool(std::size_t threads);

// Rows are split at fixed places, so output gathered by chunk is in the same order on any pool.
inline constexpr std::size_t kChunkRows = 1024;

constexpr std::size_t chunk_count(std::size_t rows) { return (rows + kChunkRows - 1) / kChunkRows; }

constexpr std::size_t chunk_of(SlotRange slots) { return slots.first / kChunkRows; }

// Calls body(slots, worker).
template <class Body>
void for_each_chunk(Workers& workers, std::size_t rows, const Body& body) {
  workers.for_each(chunk_count(rows), [&](std::size_t chunk, std::size_t worker) {
    body(SlotRange{chunk * kChunkRows, std::min(rows, (chunk + 1) * kChunkRows)}, worker);
  });
}

}  // namespace phalanx::sim
