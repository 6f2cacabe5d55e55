#pragma once

#include <cstdint>

#include "sim/state/tables.h"

namespace phalanx::sim {

struct TickHashes {
  std::uint64_t state = 0;
  std::uint64_t grid = 0;

  friend bool operator==(TickHashes, TickHashes) = default;
};

// Each field is hashed in runs of this many keys, counted from 0.
inline constexpr std::int32_t kKeysPerDigest = 1024;

// A wrapping sum of the runs' digests. Any range may be compared between two worlds, and ranges
// that split all tables between runs add up to the state's hash.
std::uint64_t hash_rows(const Table& table, Range keys);

}  // namespace phalanx::sim
