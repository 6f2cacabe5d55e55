#pragma once

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "sim/parallel/workers.h"

namespace phalanx::determinism {

// As unlike the built-in pool as an engine's job system may be.
class ShufflingWorkers final : public sim::Workers {
 public:
  explicit ShufflingWorkers(std::uint32_t seed) : random_(seed) {}

  std::size_t count() const override { return 7; }

  void run(std::size_t tasks, Job job, const void* context) override {
    std::vector<std::size_t> order(tasks);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random_);
    for (const std::size_t task : order) job(context, task, random_() % count());
  }

 private:
  std::mt19937 random_;
};

}  // namespace phalanx::determinism
