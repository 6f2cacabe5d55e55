#include "sim/terrain/terrain_map.h"

#include "sim/terrain/shapes.h"

namespace phalanx::sim {

TerrainMap::TerrainMap(const Scenario& scenario) {
  std::vector<Rect> boxes;
  for (const TerrainPatch& patch : scenario.terrain) {
    if (patch.status && patch.cost_milli == kMilli) continue;  // it only gives the status
    for (const PlacedShape& piece : pieces_of(patch.shape)) {
      patches_.push_back({piece, patch.layers, patch.cost_milli});
      boxes.push_back(piece.bounds());
    }
  }
  tree_.build(boxes);
}

std::int32_t TerrainMap::cost_milli_at(Vec2 point, std::int32_t layers,
                                       std::int32_t beneath_milli) const {
  std::int64_t topmost = -1;
  tree_.for_each_overlapping({point, point}, [&](std::uint32_t index) {
    const Patch& patch = patches_[index];
    if (index > topmost && (patch.layers & layers) != 0 && patch.shape.contains(point)) {
      topmost = index;
    }
  });
  return topmost < 0 ? beneath_milli : patches_[topmost].cost_milli;
}

bool TerrainMap::any_near(const Rect& area) const {
  bool found = false;
  tree_.search([&](const Rect& box) { return !found && box.overlaps(area); },
               [&](std::uint32_t /*index*/) { found = true; });
  return found;
}

bool TerrainMap::slows(Vec2 from, Vec2 to, std::int32_t layers) const {
  bool met = false;
  tree_.for_each_along(from, to, 0, [&](std::uint32_t index) {
    const Patch& patch = patches_[index];
    met = met || (patch.cost_milli > kMilli && (patch.layers & layers) != 0 &&
                  patch.shape.meets(from, to, 0));
  });
  return met;
}

}  // namespace phalanx::sim
