#pragma once

#include <optional>
#include <span>
#include <vector>

#include "protocol/replay/hash_log.h"
#include "protocol/replay/reader.h"

namespace phalanx::replay {

// A tick on which two logs do not agree. A side that lacks the tick has no hashes.
struct Disagreement {
  sim::Tick tick{};
  std::optional<sim::TickHashes> a;
  std::optional<sim::TickHashes> b;
};

// Hashes are matched by tick number. Each tick from the lowest in either log to the highest must be
// in both, and there must be one.
std::optional<Disagreement> first_disagreement(std::span<const HashedTick> a,
                                               std::span<const HashedTick> b);

// Drops the ticks before the later start and after the earlier end.
void keep_overlap(std::vector<HashedTick>& a, std::vector<HashedTick>& b);

// A recording as a hash log.
Result<std::vector<HashedTick>> read_recorded_hashes(Reader& reader);

}  // namespace phalanx::replay
