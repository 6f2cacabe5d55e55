#include "sim/navigation/region_graph.h"

#include <algorithm>
#include <tuple>

namespace phalanx::sim {

void RegionGraph::reset(Walker walker, std::optional<AllianceId> breaker) {
  // Clearing costs by the buckets, which one long search would leave to all short ones after it.
  constexpr std::size_t kMostKeptBuckets = 4'096;
  walker_ = walker;
  breaker_ = breaker;
  if (sectors_.bucket_count() > kMostKeptBuckets) sectors_ = decltype(sectors_)();
  sectors_.clear();
  entries_.clear();
}

RegionGraph::Numbered RegionGraph::numbered(Vec2 sector) {
  const auto [entry, is_new] = sectors_.try_emplace(sector_key(sector));
  if (is_new) {
    entry->second = {&cache_.sector_at(walker_, sector), static_cast<Number>(entries_.size())};
    for (const Region& region : entry->second.sector->regions)
      entries_.push_back({&region, entry->second});
  }
  return entry->second;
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
