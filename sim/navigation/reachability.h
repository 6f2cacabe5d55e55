#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "sim/navigation/region_graph.h"

namespace phalanx::sim {

// Tells whether a walker can get from one point to another without going far out of its way: that
// is, within three sectors of the start. For one thread.
class Reachability {
 public:
  explicit Reachability(SectorCache& cache) : cache_(cache) {}

  bool connects(Walker walker, Vec2 from, Vec2 to);

 private:
  // What one kind of walker has been found to reach. The regions around a sector are flooded once
  // for each part of it that is cut off from the others.
  struct Known {
    explicit Known(SectorCache& cache) : graph(cache) {}

    RegionGraph graph;
    std::unordered_map<std::uint64_t, std::vector<std::vector<RegionGraph::Number>>> floods;
  };

  static std::vector<RegionGraph::Number> flood(RegionGraph& graph, RegionGraph::Number start);

  SectorCache& cache_;
  std::uint64_t generation_ = 0;
  std::map<Walker, Known> by_walker_;
  std::size_t remembered_regions_ = 0;
};

}  // namespace phalanx::sim
