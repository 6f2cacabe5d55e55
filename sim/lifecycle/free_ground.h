#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "sim/grid/grid.h"
#include "sim/terrain/obstacle_map.h"
#include "sim/terrain/tile_map.h"

namespace phalanx::sim {

// Finds room for one batch of spawns, so that no run of them builds a pile. The grid must be up to
// date as the batch begins.
class FreeGround {
 public:
  FreeGround(const Scenario& scenario, const Grid& grid, const ObstacleMap& obstacles,
             const TileMap& tiles, Units& units)
      : scenario_(scenario), grid_(grid), obstacles_(obstacles), tiles_(tiles), units_(units) {}

  // For one spawn's units. Each that stands on a body, a wall or a blocking tile moves to a free
  // place around the centre, with no wall in between. If the search finds none within its budget,
  // the unit stays, or from a wall goes to the centre. Immovable units always stay.
  void make_room(SlotRange newcomers, Vec2 centre);

 private:
  const UnitType& type_of(Slot unit) const { return scenario_.type(units_.type_of(unit)); }
  bool meets_wall(Vec2 from, Vec2 to, std::int32_t radius_subcm, std::int32_t layers) const;
  bool stands_in_wall(Slot unit) const;
  bool has_room(Slot unit);
  bool move_outward(Slot unit, Vec2 centre, bool must_see_centre);
  void take_place(Slot unit);

  const Scenario& scenario_;
  const Grid& grid_;
  const ObstacleMap& obstacles_;
  const TileMap& tiles_;
  Units& units_;
  std::unordered_map<std::uint64_t, std::vector<Slot>> newcomers_;  // by the cells that they cover
  // By type and centre, so that a second spawn there does not try the same places again.
  std::map<std::tuple<TypeId, std::int32_t, std::int32_t>, std::int64_t> places_tried_;
  std::int64_t work_left_ = 0;
};

}  // namespace phalanx::sim
