#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <unordered_map>

#include "sim/navigation/sector.h"

namespace phalanx::sim {

inline std::uint64_t sector_key(Vec2 sector) {
  return std::uint64_t{static_cast<std::uint32_t>(sector.x)} << 32 |
         static_cast<std::uint32_t>(sector.y);
}

// The sectors that searches have come to. Each follows from the blockers alone, so what is kept
// here changes nothing but speed.
class SectorCache {
 public:
  explicit SectorCache(const Blockers& blockers)
      : blockers_(blockers), lattice_(blockers.terrain().tiles) {}

  const Blockers& blockers() const { return blockers_; }
  const NodeLattice& lattice() const { return lattice_; }

  // Safe from many threads. The sector lasts until one of the two calls below.
  const Sector& sector_at(Walker walker, Vec2 coordinates);

  void forget_around(std::span<const BlockerChange> changes);
  // Forgets everything once the sectors take more than 128 MiB.
  void trim();

  // Counts up whenever sectors are forgotten.
  std::uint64_t generation() const { return generation_; }

 private:
  const Blockers& blockers_;
  NodeLattice lattice_;
  std::mutex mutex_;
  std::map<Walker, std::unordered_map<std::uint64_t, Sector>> by_walker_;
  std::size_t bytes_ = 0;
  std::uint64_t generation_ = 0;
};

}  // namespace phalanx::sim
