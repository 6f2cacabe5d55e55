#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/version1/cost_map.h"

namespace phalanx::sim::version1 {

// For each free cell, the cheapest way to a goal; or, in a region cut off from the goal, to that
// region's cell nearest to it. Built in slices, whose sizes cannot change the result.
class FlowField {
 public:
  // What crossing one cell of open ground costs.
  static constexpr std::int32_t kCellCost = 5 * CostMap::kOpenGround;

  struct Entry {
    Vec2 cell;
    std::int64_t cost = 0;  // of the whole way from the point that was asked about
  };

  FlowField(std::shared_ptr<const CostMap> map, Vec2 goal, const ObstacleMap& obstacles);

  // Settles at most this many cells. Returns how many it did.
  std::int32_t build(std::int32_t budget_cells);
  bool is_built() const { return queued_ == 0 && seeds_.empty(); }

  const CostMap& map() const { return *map_; }
  std::int64_t open_ground_cost(Vec2 offset) const;
  // Where a body at this point joins the field.
  std::optional<Entry> entry_from(Vec2 point, const ObstacleMap& obstacles) const;
  // None where the way ends.
  std::optional<Vec2> next_cell(Vec2 cell) const;
  // Where the ways from this cell's region end: always a place where a body can stand.
  Vec2 end_for(Vec2 cell) const;

 private:
  static constexpr std::uint8_t kWayEnds = 8;
  static constexpr std::int32_t kDiagonalCost = 7;
  static constexpr std::size_t kBuckets = 512;
  static_assert(kDiagonalCost * std::size_t{CostMap::kHighestCost} < kBuckets);

  struct Seed {
    std::int32_t cost = 0;
    std::int32_t index = 0;
  };

  std::optional<std::int32_t> seed_goal(const ObstacleMap& obstacles);
  void seed_other_regions(std::optional<std::int32_t> goal_region);
  void offer(std::int32_t index, std::int32_t cost, std::uint8_t step);
  void settle(std::int32_t index);

  std::shared_ptr<const CostMap> map_;
  Vec2 goal_;
  std::vector<Vec2> ends_;  // by region
  std::vector<std::int32_t> costs_;
  std::vector<std::uint8_t> steps_;  // an index into Lattice::kSteps, or kWayEnds

  // Dijkstra's algorithm on a ring of buckets, one for each cost within a step of the present one.
  std::vector<Seed> seeds_;  // dearest first
  std::vector<std::vector<std::int32_t>> buckets_;
  std::int32_t present_cost_ = 0;
  std::size_t queued_ = 0;
};

}  // namespace phalanx::sim::version1
