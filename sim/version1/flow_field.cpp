#include "sim/version1/flow_field.h"

#include <algorithm>
#include <limits>

namespace phalanx::sim::version1 {

FlowField::FlowField(std::shared_ptr<const CostMap> map, Vec2 goal, const ObstacleMap& obstacles)
    : map_(std::move(map)),
      goal_(goal),
      ends_(map_->region_count(), goal),
      costs_(map_->lattice().cell_count(), std::numeric_limits<std::int32_t>::max()),
      steps_(costs_.size(), kWayEnds),
      buckets_(kBuckets) {
  seed_other_regions(seed_goal(obstacles));
  std::ranges::sort(seeds_, [](Seed a, Seed b) {
    return a.cost != b.cost ? a.cost > b.cost : a.index > b.index;
  });
}

std::int64_t FlowField::open_ground_cost(Vec2 offset) const {
  return std::int64_t{length(offset)} * kCellCost / map_->lattice().cell_subcm();
}

// Returns the region from which the goal can be reached, if there is one.
std::optional<std::int32_t> FlowField::seed_goal(const ObstacleMap& obstacles) {
  const Lattice& lattice = map_->lattice();
  const std::optional<Vec2> nearest = map_->free_cell_near(goal_, obstacles);
  if (!nearest) return std::nullopt;
  const std::int32_t region = map_->region(lattice.index_of(*nearest));
  if (lattice.covers(goal_)) {
    seeds_.push_back({0, lattice.index_of(*nearest)});
    ends_[region] = lattice.centre_of(*nearest);
    return region;
  }
  lattice.for_each_rim_cell_facing(goal_, 1, [&](Vec2 cell) {
    if (map_->region(lattice.index_of(cell)) != region) return;
    seeds_.push_back({static_cast<std::int32_t>(open_ground_cost(goal_ - lattice.centre_of(cell))),
                      lattice.index_of(cell)});
  });
  return region;
}

void FlowField::seed_other_regions(std::optional<std::int32_t> goal_region) {
  if (map_->region_count() == (goal_region ? 1 : 0)) return;
  const Lattice& lattice = map_->lattice();
  std::vector<std::int64_t> nearest_squared(ends_.size(), std::numeric_limits<std::int64_t>::max());
  for (Vec2 cell; cell.y < lattice.size().y; ++cell.y) {
    for (cell.x = 0; cell.x < lattice.size().x; ++cell.x) {
      const std::int32_t region = map_->region(lattice.index_of(cell));
      if (region < 0 || region == goal_region) continue;
      const std::int64_t apart_squared = length_squared(lattice.centre_of(cell) - goal_);
      if (apart_squared >= nearest_squared[region]) continue;
      nearest_squared[region] = apart_squared;
      ends_[region] = lattice.centre_of(cell);
    }
  }
  for (std::int32_t region = 0; region < map_->region_count(); ++region) {
    if (region != goal_region)
      seeds_.push_back({0, lattice.index_of(lattice.cell_at(ends_[region]))});
  }
}

inline void FlowField::offer(std::int32_t index, std::int32_t cost, std::uint8_t step) {
  if (cost >= costs_[index]) return;
  costs_[index] = cost;
  steps_[index] = step;
  buckets_[static_cast<std::size_t>(cost) % kBuckets].push_back(index);
  ++queued_;
}

void FlowField::settle(std::int32_t index) {
  const Lattice& lattice = map_->lattice();
  const Vec2 cell = lattice.cell_of(index);
  const auto is_free = [&](std::int32_t other) { return map_->cost(other) != CostMap::kBlocked; };
#pragma GCC unroll 8
  for (std::uint8_t step = 0; step < kWayEnds; ++step) {
    const Vec2 offset = Lattice::kSteps[step];
    const std::int32_t other = index + lattice.index_of(offset);
    if (!lattice.cells().contains(cell + offset) || !is_free(other)) continue;
    const bool diagonal = offset.x != 0 && offset.y != 0;
    if (diagonal && !(is_free(index + offset.x) && is_free(other - offset.x))) continue;
    const std::int32_t length_cost = diagonal ? kDiagonalCost : kCellCost / CostMap::kOpenGround;
    offer(other, present_cost_ + length_cost * map_->cost(other), step ^ 1);
  }
}

std::int32_t FlowField::build(std::int32_t budget_cells) {
  std::int32_t settled = 0;
  while (settled < budget_cells && !is_built()) {
    if (queued_ == 0) present_cost_ = seeds_.back().cost;
    for (; !seeds_.empty() && seeds_.back().cost == present_cost_; seeds_.pop_back()) {
      offer(seeds_.back().index, present_cost_, kWayEnds);
    }
    std::vector<std::int32_t>& bucket =
        buckets_[static_cast<std::size_t>(present_cost_) % kBuckets];
    for (; !bucket.empty() && settled < budget_cells; --queued_) {
      const std::int32_t index = bucket.back();
      bucket.pop_back();
      if (costs_[index] != present_cost_) continue;
      settle(index);
      ++settled;
    }
    if (bucket.empty()) ++present_cost_;
  }
  if (is_built()) buckets_ = decltype(buckets_){};
  return settled;
}

std::optional<FlowField::Entry> FlowField::entry_from(Vec2 point,
                                                      const ObstacleMap& obstacles) const {
  const Lattice& lattice = map_->lattice();
  if (lattice.covers(point)) {
    const std::optional<Vec2> cell = map_->free_cell_near(point, obstacles);
    if (!cell) return std::nullopt;
    return Entry{*cell, costs_[lattice.index_of(*cell)]};
  }
  constexpr std::int32_t kSamplesPerSide = 16;
  const std::int32_t stride = std::max(lattice.size().x, lattice.size().y) / kSamplesPerSide + 1;
  std::optional<Entry> best;
  lattice.for_each_rim_cell_facing(point, stride, [&](Vec2 cell) {
    if (map_->cost(lattice.index_of(cell)) == CostMap::kBlocked) return;
    const std::int64_t cost =
        open_ground_cost(lattice.centre_of(cell) - point) + costs_[lattice.index_of(cell)];
    if (!best || cost < best->cost) best = Entry{cell, cost};
  });
  return best;
}

std::optional<Vec2> FlowField::next_cell(Vec2 cell) const {
  const std::uint8_t step = steps_[map_->lattice().index_of(cell)];
  if (step == kWayEnds) return std::nullopt;
  return cell + Lattice::kSteps[step];
}

Vec2 FlowField::end_for(Vec2 cell) const {
  return ends_[map_->region(map_->lattice().index_of(cell))];
}

}  // namespace phalanx::sim::version1
