#include "sim/terrain/obstacle_map.h"

#include <algorithm>

#include "sim/state/tables.h"
#include "sim/terrain/shapes.h"

namespace phalanx::sim {

ObstacleMap::ObstacleMap(const Scenario& scenario, const Obstacles& obstacles) {
  std::vector<Rect> boxes;
  for (const Slot slot : obstacles.slots()) {
    if (obstacles.open[slot] != 0) continue;
    const Obstacle& pattern = scenario.obstacles[obstacles.pattern[slot]];
    for (const PlacedShape& piece : pieces_of(shape_of(scenario, obstacles, slot))) {
      barriers_.push_back({.id = ObstacleId{obstacles.key()[slot]},
                           .shape = piece,
                           .layers = pattern.layers,
                           .height_subcm = pattern.height_subcm,
                           .blocks_missiles = pattern.blocks_missiles,
                           .blocks_sight = pattern.blocks_sight});
      boxes.push_back(piece.bounds());
    }
  }
  tree_.build(boxes);
}

const Barrier* ObstacleMap::find(ObstacleId id) const {
  const auto found = std::ranges::lower_bound(barriers_, id, {}, &Barrier::id);
  return found != barriers_.end() && found->id == id ? &*found : nullptr;
}

std::span<const Barrier> ObstacleMap::pieces(ObstacleId id) const {
  return {std::ranges::lower_bound(barriers_, id, {}, &Barrier::id),
          std::ranges::upper_bound(barriers_, id, {}, &Barrier::id)};
}

bool ObstacleMap::blocks_sight(Vec2 from, Vec2 to) const {
  return any_meets(from, to, 0, [](const Barrier& barrier) { return barrier.blocks_sight; });
}

bool ObstacleMap::blocks_walk(Vec2 from, Vec2 to, std::int32_t radius_subcm,
                              std::int32_t layers) const {
  return any_meets(from, to, radius_subcm,
                   [&](const Barrier& barrier) { return (barrier.layers & layers) != 0; });
}

}  // namespace phalanx::sim
