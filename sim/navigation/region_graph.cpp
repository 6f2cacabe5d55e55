#include "sim/navigation/region_graph.h"

#include <algorithm>
#include <tuple>

namespace phalanx::sim {

void RegionGraph::reset(Walker walker, std::optional<AllianceId> breaker) {
  constexpr std::size_t kMostKeptPages = 2'048;
  if (walker != walker_ || cache_.generation() != cache_generation_ ||
      pages_.size() > kMostKeptPages) {
    pages_.clear();
    open_page_ = nullptr;
  }
  walker_ = walker;
  breaker_ = breaker;
  cache_generation_ = cache_.generation();
  ++numbering_;
  entries_.clear();
}

RegionGraph::PageEntry& RegionGraph::page_entry(Vec2 sector) {
  constexpr std::int32_t kMask = (1 << kPageBits) - 1;
  const Vec2 page{sector.x >> kPageBits, sector.y >> kPageBits};
  if (open_page_ == nullptr || page != open_page_at_) {
    open_page_ = &pages_[sector_key(page)];
    open_page_at_ = page;
  }
  return (*open_page_)[(sector.y & kMask) << kPageBits | (sector.x & kMask)];
}

RegionGraph::Numbered RegionGraph::numbered(Vec2 sector) {
  PageEntry& entry = page_entry(sector);
  if (entry.numbering == numbering_) return entry.sector;
  if (entry.sector.sector == nullptr) entry.sector.sector = &cache_.sector_at(walker_, sector);
  entry.sector.first = static_cast<Number>(entries_.size());
  entry.numbering = numbering_;
  for (const Region& region : entry.sector.sector->regions)
    entries_.push_back({&region, entry.sector});
  return entry.sector;
}

std::optional<RegionGraph::Number> RegionGraph::locate(Vec2 point) {
  constexpr std::size_t kMostTried = 8;
  const std::int32_t reach = 2 * walker_.radius_subcm + 4 * lattice().spacing_subcm();
  const Rect around = Rect::around(point, reach);
  const Rect span{lattice().sector_at(around.min), lattice().sector_at(around.max)};
  nearby_.clear();
  for (Vec2 at = span.min; at.y <= span.max.y; ++at.y) {
    for (at.x = span.min.x; at.x <= span.max.x; ++at.x) {
      for_each_in_sector(at, [&](Number number) {
        const std::int64_t gap_squared = length_squared(area_of(number).nearest_to(point) - point);
        if (gap_squared <= square(reach)) nearby_.emplace_back(gap_squared, number);
      });
    }
  }
  std::ranges::sort(nearby_, {}, [&](const auto& candidate) {
    const Vec2 corner = region(candidate.second).nodes.min;
    return std::tuple(candidate.first, corner.y, corner.x);
  });
  nearby_.resize(std::min(nearby_.size(), kMostTried));
  const Probe line{.layers = walker_.layers, .breaker = breaker_};
  for (const auto& [gap_squared, number] : nearby_) {
    if (gap_squared == 0 ||
        cache_.blockers().is_clear(point, area_of(number).nearest_to(point), line)) {
      return number;
    }
  }
  return std::nullopt;
}

}  // namespace phalanx::sim
