#pragma once

#include <cstdint>

#include "sim/state/tables.h"

namespace phalanx::sim {

struct TickHashes {
  std::uint64_t state = 0;
  std::uint64_t grid = 0;

  friend bool operator==(TickHashes, TickHashes) = default;
};

// A wrapping sum over rows, so the hashes of ranges that split all tables add up to the state's.
std::uint64_t hash_rows(const Table& table, Range keys);

std::uint64_t hash_state(const State& state, Workers& workers);

}  // namespace phalanx::sim
