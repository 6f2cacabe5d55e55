#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "sim/navigation/sector_cache.h"

namespace phalanx::sim {

// One thread's view of the regions for one walker. It numbers them as it comes to them, so that a
// search can keep its notes in plain arrays.
class RegionGraph {
 public:
  using Number = std::uint32_t;

  explicit RegionGraph(SectorCache& cache) : cache_(cache) {}

  // Forgets the numbers. With a breaker, the regions inside what it can break are passable too.
  void reset(Walker walker, std::optional<AllianceId> breaker);

  std::size_t size() const { return entries_.size(); }
  const Region& region(Number number) const { return *entries_[number].region; }
  Rect area_of(Number number) const { return lattice().area_of(region(number).nodes); }
  const NodeLattice& lattice() const { return cache_.lattice(); }

  // Calls visit(number) for each passable region that touches this one, in an order that depends on
  // the ground alone.
  template <class Visit>
  void for_each_neighbour(Number number, const Visit& visit) {
    const Entry entry = entries_[number];
    const Region& own = *entry.region;
    for (std::uint32_t link = own.first_link; link < own.first_link + own.link_count; ++link) {
      const Number other = entry.sector.first + entry.sector.sector->links[link];
      if (is_passable(region(other))) visit(other);
    }
    const Rect touched = own.nodes.grown(1);
    const Rect span{NodeLattice::sector_of(touched.min), NodeLattice::sector_of(touched.max)};
    for (Vec2 at = span.min; at.y <= span.max.y; ++at.y) {
      for (at.x = span.min.x; at.x <= span.max.x; ++at.x) {
        if (at == NodeLattice::sector_of(own.nodes.min)) continue;
        const Numbered next = numbered(at);
        for (const std::uint16_t index : next.sector->on_edge) {
          const Region& other = next.sector->regions[index];
          if (touched.overlaps(other.nodes) && is_passable(other)) visit(next.first + index);
        }
      }
    }
  }

  template <class Visit>
  void for_each_in_sector(Vec2 sector, const Visit& visit) {
    const Numbered found = numbered(sector);
    for (Number index = 0; index < found.sector->regions.size(); ++index) {
      if (is_passable(found.sector->regions[index])) visit(found.first + index);
    }
  }

  // The nearest region that a body here could step into. One that touches a wall stands between
  // nodes, and the very nearest may be on the wall's other side.
  std::optional<Number> locate(Vec2 point);

 private:
  struct Numbered {
    const Sector* sector = nullptr;
    Number first = 0;
  };
  struct Entry {
    const Region* region = nullptr;
    Numbered sector;
  };

  // Sectors stay on their page from one search to the next, which spares the cache and its lock.
  static constexpr std::int32_t kPageBits = 3;
  struct PageEntry {
    Numbered sector;
    std::uint64_t numbering = 0;  // the one in which `sector.first` holds
  };
  using Page = std::array<PageEntry, std::size_t{1} << 2 * kPageBits>;

  PageEntry& page_entry(Vec2 sector);
  Numbered numbered(Vec2 sector);
  bool is_passable(const Region& region) const {
    return region.toughness == 0 || (breaker_ && region.owner != breaker_);
  }

  SectorCache& cache_;
  Walker walker_;
  std::optional<AllianceId> breaker_;
  std::uint64_t cache_generation_ = 0;
  std::uint64_t numbering_ = 1;
  std::unordered_map<std::uint64_t, Page> pages_;
  Vec2 open_page_at_;
  Page* open_page_ = nullptr;
  std::vector<Entry> entries_;
  std::vector<std::pair<std::int64_t, Number>> nearby_;
};

}  // namespace phalanx::sim
