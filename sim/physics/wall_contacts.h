#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/physics/bodies.h"

namespace phalanx::sim {

// Keeps one chunk's bodies out of obstacles, out of the tiles that block, and on the map. It has
// the last word in every substep, so no crowd or knockback can take a body through a wall.
class WallContacts {
 public:
  explicit WallContacts(const SolverParts& parts);

  void find(const BodyChunk& chunk, const Bodies& bodies, const Units& units,
            const ObstacleMap& map);
  // Amends the substep just taken. `steps` start at the chunk's first body. Returns whether any of
  // its bodies moved.
  bool resolve(const BodyChunk& chunk, Bodies& bodies, Vec2* steps);
  // Calls visit(body) for those that touch a wall.
  template <class Visit>
  void for_each_touching(const Visit& visit) const {
    for (const NearBody& entry : near_bodies_) {
      if (entry.gap_subcm <= kTouchingSubcm) visit(entry.body);
    }
  }

 private:
  static constexpr std::int32_t kTouchingSubcm = 32;

  struct NearBody {
    std::uint32_t body = 0;
    const UnitType* type = nullptr;
    Vec2 half_shaft;
    std::uint32_t first_wall = 0;
    std::uint32_t wall_count = 0;
    std::int32_t gap_subcm = 0;   // no wall is nearer to its surface than this; below 0 inside one
    Vec2 outward;                 // where the gap was last measured; only of use with one wall
    std::optional<Vec2> way_out;  // a substep's step, for a body whose centre is in a wall
  };

  bool may_tiles_block(const Rect& area) const;
  void find_for_cell(const Rect& area, BodyRange of_cell, const Bodies& bodies, const Units& units,
                     const ObstacleMap& map);
  void add_body(std::uint32_t body, bool near_tiles, const Bodies& bodies, const Units& units,
                const ObstacleMap& map);
  SurfaceOffset nearest_surface(const NearBody& entry, Vec2 centre) const;
  Vec2 end_of_step(NearBody& entry, Vec2 from, Vec2 to, const Rect& box) const;
  std::span<const PlacedShape> walls_of(const NearBody& entry) const {
    return std::span(walls_).subspan(entry.first_wall, entry.wall_count);
  }

  const SolverParts& parts_;
  std::int32_t walking_layers_ = 0;  // of all types
  std::int32_t flying_layers_ = 0;
  std::vector<NearBody> near_bodies_;
  std::vector<PlacedShape> walls_;
  std::vector<const Barrier*> near_cell_;
};

}  // namespace phalanx::sim
