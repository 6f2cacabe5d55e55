#include "sim/terrain/obstacle_map.h"

#include <algorithm>
#include <iterator>

#include "sim/state/tables.h"
#include "sim/terrain/shapes.h"

namespace phalanx::sim {

ObstacleMap::ObstacleMap(const Scenario& scenario, const Obstacles& obstacles,
                         const ObstacleMap* earlier) {
  for (const Slot slot : obstacles.slots()) {
    if (obstacles.open[slot] != 0) continue;
    const ObstacleId id{obstacles.key()[slot]};
    if (earlier != nullptr && earlier->find(id) != nullptr) {
      std::ranges::copy(earlier->pieces(id), std::back_inserter(barriers_));
      continue;
    }
    const Obstacle& pattern = scenario.obstacles[obstacles.pattern[slot]];
    for (const PlacedShape& piece : pieces_of(shape_of(scenario, obstacles, slot))) {
      barriers_.push_back({.id = id,
                           .shape = piece,
                           .layers = pattern.layers,
                           .height_subcm = pattern.height_subcm,
                           .blocks_missiles = pattern.blocks_missiles,
                           .blocks_sight = pattern.blocks_sight});
    }
  }
  std::vector<Rect> boxes;
  boxes.reserve(barriers_.size());
  for (const Barrier& barrier : barriers_) boxes.push_back(barrier.shape.bounds());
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
