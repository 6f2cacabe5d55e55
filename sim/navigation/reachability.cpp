#include "sim/navigation/reachability.h"

#include <algorithm>
#include <unordered_set>

namespace phalanx::sim {
namespace {

constexpr std::int32_t kFloodSectors = 3;
constexpr std::size_t kMostRememberedRegions = 1 << 20;

}  // namespace

// Rising.
std::vector<RegionGraph::Number> Reachability::flood(RegionGraph& graph,
                                                     RegionGraph::Number start) {
  const Rect window =
      Rect::around(NodeLattice::sector_of(graph.region(start).nodes.min), kFloodSectors);
  std::vector<RegionGraph::Number> reached{start};
  std::unordered_set<RegionGraph::Number> seen{start};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    graph.for_each_neighbour(reached[next], [&](RegionGraph::Number other) {
      if (window.contains(NodeLattice::sector_of(graph.region(other).nodes.min)) &&
          seen.insert(other).second) {
        reached.push_back(other);
      }
    });
  }
  std::ranges::sort(reached);
  return reached;
}

bool Reachability::connects(Walker walker, Vec2 from, Vec2 to) {
  if (generation_ != cache_.generation() || remembered_regions_ > kMostRememberedRegions) {
    by_walker_.clear();
    generation_ = cache_.generation();
    remembered_regions_ = 0;
  }
  const auto [entry, is_new] = by_walker_.try_emplace(walker, cache_);
  RegionGraph& graph = entry->second.graph;
  if (is_new) graph.reset(walker, std::nullopt);
  const auto start = graph.locate(from);
  const auto end = graph.locate(to);
  if (!start || !end) return false;

  auto& floods =
      entry->second.floods[sector_key(NodeLattice::sector_of(graph.region(*start).nodes.min))];
  auto own = std::ranges::find_if(
      floods, [&](const auto& reached) { return std::ranges::binary_search(reached, *start); });
  if (own == floods.end()) {
    own = floods.insert(own, flood(graph, *start));
    remembered_regions_ += own->size();
  }
  return std::ranges::binary_search(*own, *end);
}

}  // namespace phalanx::sim
