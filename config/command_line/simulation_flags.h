#pragma once

#include <cstddef>
#include <optional>

#include "config/command_line/flags.h"
#include "sim/world.h"

namespace phalanx::config {

// --threads and --simd, for every command that simulates.
class SimulationFlags {
 public:
  void declare(Flags& flags);

  std::size_t threads() const;
  // Starts a new pool of threads() workers.
  sim::WorldOptions world_options(const sim::Extensions& extensions) const;

 private:
  std::optional<std::size_t> threads_;
  std::optional<sim::SimdLevel> simd_;
};

}  // namespace phalanx::config
