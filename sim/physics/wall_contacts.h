#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/physics/obstacle_contacts.h"
#include "sim/terrain/tile_map.h"

namespace phalanx::sim {

// Contacts with obstacles, with the tiles that block, and with the map's edge.
class WallContacts final : public ObstacleContacts {
 public:
  explicit WallContacts(const TileMap& tiles) : tiles_(tiles) {}

  void find(const BodyChunk& chunk, const Bodies& bodies, const Scenario& scenario,
            const Units& units, const ObstacleMap& map) override;
  bool resolve(const BodyChunk& chunk, const ObstacleMap& map, Bodies& bodies,
               Vec2* steps) override;

 private:
  struct NearBody {
    std::uint32_t body = 0;
    const UnitType* type = nullptr;
    Vec2 half_shaft;
    std::uint32_t first_wall = 0;
    std::uint32_t wall_count = 0;
    std::int32_t gap_subcm = 0;   // no wall is nearer to its surface than this; below 0 inside one
    std::optional<Vec2> way_out;  // a substep's step, for a body whose centre is in a wall
  };

  void add_body(NearBody entry, const Bodies& bodies, const ObstacleMap& map);
  SurfaceOffset nearest_surface(const NearBody& entry, Vec2 centre) const;
  Vec2 end_of_step(NearBody& entry, Vec2 from, Vec2 to, const Rect& box) const;
  std::span<const PlacedShape> walls_of(const NearBody& entry) const {
    return std::span(walls_).subspan(entry.first_wall, entry.wall_count);
  }

  const TileMap& tiles_;
  std::vector<NearBody> near_bodies_;
  std::vector<PlacedShape> walls_;
  std::vector<const Barrier*> near_group_;
};

}  // namespace phalanx::sim
