#include "sim/version1/cost_map.h"

namespace phalanx::sim::version1 {

CostMap::CostMap(const Lattice& lattice, Walker walker, const ObstacleMap& obstacles,
                 const TerrainMap& terrain)
    : lattice_(lattice), walker_(walker), costs_(lattice.cell_count(), kOpenGround) {
  for (const TerrainMap::Patch& patch : terrain.patches()) {
    if ((patch.layers & walker.layers) == 0) continue;
    // A margin keeps the paths around slow ground from grazing it.
    paint(patch.shape, patch.cost_milli > kMilli ? lattice.cell_subcm() : 0,
          static_cast<std::uint8_t>((patch.cost_milli * kOpenGround + kMilli / 2) / kMilli));
  }
  // With half a cell or more, no step between two free centres crosses even the thinnest wall.
  const std::int32_t margin = std::max(walker.radius_subcm, lattice.cell_subcm() / 2);
  for (const Barrier& barrier : obstacles.barriers()) {
    if ((barrier.layers & walker.layers) != 0) paint(barrier.shape, margin, kBlocked);
  }
  block_outside_world();
  label_regions();
}

// Skips along each row by the distance to the shape, so a long slanted wall costs its length and
// not the area of its box.
void CostMap::paint(const PlacedShape& shape, std::int32_t margin_subcm, std::uint8_t cost) {
  const Rect box = shape.bounds().grown(margin_subcm);
  const Vec2 first = lattice_.cell_at(box.min);
  const Vec2 last = lattice_.cell_at(box.max);
  for (Vec2 cell = first; cell.y <= last.y; ++cell.y) {
    for (cell.x = first.x; cell.x <= last.x;) {
      const std::int32_t gap =
          shape.offset_of(lattice_.centre_of(cell)).distance_subcm - margin_subcm;
      const std::int32_t alike =
          std::clamp(std::abs(gap) / lattice_.cell_subcm(), 1, last.x - cell.x + 1);
      if (gap <= 0) std::fill_n(costs_.begin() + lattice_.index_of(cell), alike, cost);
      cell.x += alike;
    }
  }
}

void CostMap::block_outside_world() {
  const Rect cells = lattice_.cells();
  if (bounds::kWorld.contains(lattice_.centre_of(cells.min)) &&
      bounds::kWorld.contains(lattice_.centre_of(cells.max))) {
    return;
  }
  for (std::int32_t index = 0; index < lattice_.cell_count(); ++index) {
    if (!bounds::kWorld.contains(lattice_.centre_of(lattice_.cell_of(index))))
      costs_[index] = kBlocked;
  }
}

// Fills a run of a row at a time. Sides alone connect, since no path may cut a corner.
void CostMap::label_regions() {
  const std::int32_t width = lattice_.size().x;
  regions_.assign(costs_.size(), -1);
  const auto is_new = [&](std::int32_t index) {
    return costs_[index] != kBlocked && regions_[index] < 0;
  };
  std::vector<std::int32_t> seeds;
  const auto fill_run = [&](std::int32_t index) {
    const std::int32_t row_start = index - index % width;
    while (index > row_start && is_new(index - 1)) --index;
    for (const std::int32_t first = index; index < row_start + width && is_new(index); ++index) {
      regions_[index] = region_count_;
      for (const std::int32_t beside : {index - width, index + width}) {
        const bool inside = beside >= 0 && beside < lattice_.cell_count();
        if (inside && is_new(beside) && (index == first || !is_new(beside - 1)))
          seeds.push_back(beside);
      }
    }
  };
  for (std::int32_t start = 0; start < lattice_.cell_count(); ++start) {
    if (!is_new(start)) continue;
    for (seeds.push_back(start); !seeds.empty();) {
      const std::int32_t seed = seeds.back();
      seeds.pop_back();
      if (is_new(seed)) fill_run(seed);
    }
    ++region_count_;
  }
}

std::optional<Vec2> CostMap::free_cell_near(Vec2 point, const ObstacleMap& obstacles) const {
  const Vec2 own = lattice_.cell_at(point);
  const auto can_step_to = [&](Vec2 cell) {
    return !obstacles.blocks_walk(point, lattice_.centre_of(cell), 0, walker_.layers);
  };
  // A free centre has the margin around it, which reaches most of its cell but not the corners.
  if (costs_[lattice_.index_of(own)] != kBlocked && (!lattice_.covers(point) || can_step_to(own)))
    return own;

  std::optional<Vec2> nearest;
  std::int64_t nearest_squared = 0;
  constexpr std::int32_t kRings = 2;
  const Rect around = Rect::around(own, kRings);
  for (Vec2 cell = around.min; cell.y <= around.max.y; ++cell.y) {
    for (cell.x = around.min.x; cell.x <= around.max.x; ++cell.x) {
      if (!lattice_.cells().contains(cell) || costs_[lattice_.index_of(cell)] == kBlocked) continue;
      const std::int64_t apart_squared = length_squared(lattice_.centre_of(cell) - point);
      if ((nearest && apart_squared >= nearest_squared) || !can_step_to(cell)) continue;
      nearest = cell;
      nearest_squared = apart_squared;
    }
  }
  return nearest;
}

}  // namespace phalanx::sim::version1
