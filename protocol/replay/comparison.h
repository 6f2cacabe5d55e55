#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "protocol/replay/hash_log.h"

namespace phalanx::replay {

// A tick on which two logs do not agree. A side that lacks the tick has no hashes.
struct Disagreement {
  sim::Tick tick{};
  std::optional<sim::TickHashes> a;
  std::optional<sim::TickHashes> b;
};

struct Comparison {
  std::size_t agreed_ticks = 0;       // on end, from the first
  std::optional<Disagreement> first;  // none only if every tick agreed, and there was one at least
};

// Hashes are matched by tick number. Each tick from the lowest in either log to the highest must be
// in both.
Comparison compare(std::span<const HashedTick> a, std::span<const HashedTick> b);

// Drops the ticks before the later start and after the earlier end.
void keep_overlap(std::vector<HashedTick>& a, std::vector<HashedTick>& b);

}  // namespace phalanx::replay
