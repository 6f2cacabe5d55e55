#include "sim/version1/lattice.h"

#include <optional>

namespace phalanx::sim::version1 {

Lattice::Lattice(const Scenario& scenario, const ObstacleMap& obstacles,
                 const TerrainMap& terrain) {
  std::optional<Rect> features;
  const auto include = [&](const Rect& box) { features = features.value_or(box).joined(box); };
  for (const Barrier& barrier : obstacles.barriers()) include(barrier.shape.bounds());
  for (const TerrainMap::Patch& patch : terrain.patches()) include(patch.shape.bounds());
  if (!features) return;

  std::int32_t widest_subcm = 0;
  for (const UnitType& type : scenario.types)
    widest_subcm = std::max(widest_subcm, type.radius_subcm);
  const Rect area =
      Rect{bounds::kWorld.nearest_to(features->min), bounds::kWorld.nearest_to(features->max)}
          .grown(widest_subcm);

  constexpr std::int32_t kRimCells = 3;
  for (cell_subcm_ = bounds::cm(scenario.navigation.cell_size_cm);; cell_subcm_ *= 2) {
    // Aligned to the world's origin, so that a new obstacle does not shift the cells under the old.
    const Rect cells =
        Rect{unbounded_cell_at(area.min), unbounded_cell_at(area.max)}.grown(kRimCells);
    const Vec2 size = cells.max - cells.min + Vec2{1, 1};
    if (std::int64_t{size.x} * size.y > scenario.navigation.max_cells) continue;
    size_ = size;
    origin_ = {cells.min.x * cell_subcm_, cells.min.y * cell_subcm_};
    return;
  }
}

}  // namespace phalanx::sim::version1
