#include "sim/navigation/sector_cache.h"

namespace phalanx::sim {
namespace {

constexpr std::size_t kMostSectorBytes = std::size_t{128} << 20;

// With the allocator's and the hash table's share.
std::size_t bytes_to_keep(const Sector& sector) { return sector.size_bytes() + 96; }

}  // namespace

const Sector& SectorCache::sector_at(Walker walker, Vec2 coordinates) {
  std::unique_lock lock(mutex_);
  auto& sectors = by_walker_[walker];
  if (const auto known = sectors.find(sector_key(coordinates)); known != sectors.end())
    return known->second;
  // Two threads may then survey the same sector, and they get the same.
  lock.unlock();
  Sector sector = survey_sector(coordinates, walker, lattice_, blockers_);
  lock.lock();
  const auto [entry, is_new] = sectors.try_emplace(sector_key(coordinates), std::move(sector));
  if (is_new) bytes_ += bytes_to_keep(entry->second);
  return entry->second;
}

void SectorCache::forget_around(std::span<const BlockerChange> changes) {
  if (changes.empty()) return;
  ++generation_;
  for (auto& [walker, sectors] : by_walker_) {
    for (const BlockerChange& change : changes) {
      if ((change.blocker.layers & walker.layers) == 0) continue;
      const Rect area = change.blocker.shape.bounds().grown(influence_subcm(walker, lattice_));
      const Rect span{lattice_.sector_at(area.min), lattice_.sector_at(area.max)};
      for (Vec2 at = span.min; at.y <= span.max.y && !sectors.empty(); ++at.y) {
        for (at.x = span.min.x; at.x <= span.max.x; ++at.x) {
          if (const auto dropped = sectors.extract(sector_key(at)))
            bytes_ -= bytes_to_keep(dropped.mapped());
        }
      }
    }
  }
}

void SectorCache::trim() {
  if (bytes_ <= kMostSectorBytes) return;
  by_walker_.clear();
  bytes_ = 0;
  ++generation_;
}

}  // namespace phalanx::sim
