#include "sim/physics/way_out.h"

#include <algorithm>
#include <array>
#include <utility>

namespace phalanx::sim {
namespace {

constexpr std::int32_t kDeepestInTilesSubcm = bounds::cm(4'000);
constexpr std::int32_t kDirections = 16;
using Headings = std::array<Vec2, kDirections>;

// From that direction, to either side in turn.
Headings fan_about(Vec2 direction) {
  Headings headings;
  for (std::int32_t index = 0; index < kDirections; ++index) {
    const std::int32_t steps = index % 2 == 0 ? index / 2 : -(index + 1) / 2;
    headings[index] = rotate(direction, direction_at(steps * (kFullTurnQ16 / kDirections)));
  }
  return headings;
}

}  // namespace

Vec2 way_out_of_walls(Vec2 centre, const UnitType& type, const ObstacleMap& obstacles,
                      const TileMap& tiles) {
  const auto any_tile = [](const Rect& /*tile*/) { return true; };
  const bool in_tiles = tiles.any_meets(centre, centre, 0, type.layers, any_tile);
  // From beyond the map's edge it may come in anywhere.
  const Ground* own_ground = tiles.ground_at(centre);
  const auto is_another_ground = [&](const Rect& tile) {
    return !in_tiles || tiles.ground_at(tile.min) != own_ground;
  };
  const bool minds_tiles = own_ground != nullptr;
  std::vector<ObstacleId> around;
  Vec2 outward{kUnitLength, 0};
  const Barrier* first = nullptr;
  obstacles.for_each_near({centre, centre}, [&](const Barrier& barrier) {
    if ((barrier.layers & type.layers) == 0 || !barrier.shape.contains(centre)) return;
    around.push_back(barrier.id);
    if (first == nullptr || &barrier < first) first = &barrier;
  });
  if (first != nullptr) outward = first->shape.offset_of(centre).outward;
  const auto is_another = [&](const Barrier& barrier) {
    return (barrier.layers & type.layers) != 0 &&
           std::ranges::find(around, barrier.id) == around.end();
  };

  // Each is zero once it has met a wall.
  Headings headings = fan_about(outward);
  const std::int32_t room = type.radius_subcm / 2;
  // A ray costs by the tiles that it crosses, and is cast again on every tick.
  const std::int32_t furthest =
      in_tiles ? 2 * room + kDeepestInTilesSubcm : bounds::kExtentSubcm.max;
  for (std::int32_t last = 0, distance = room; distance < furthest;
       last = std::exchange(distance, distance + distance / 4)) {
    for (Vec2& heading : headings) {
      if (heading == Vec2{}) continue;
      const Vec2 from = bounds::kWorld.nearest_to(centre + along(heading, last));
      const Vec2 place = bounds::kWorld.nearest_to(centre + along(heading, distance));
      if (obstacles.any_meets(from, place, 0, is_another) ||
          (minds_tiles && tiles.any_meets(from, place, 0, type.layers, is_another_ground))) {
        heading = {};
      } else if (!obstacles.blocks_walk(place, place, room, type.layers) &&
                 !tiles.any_meets(place, place, room, type.layers, any_tile)) {
        return heading;
      }
    }
  }
  return {};
}

}  // namespace phalanx::sim
