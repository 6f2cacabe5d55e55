#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/physics/bodies.h"
#include "sim/terrain/obstacle_map.h"

namespace phalanx::sim {

// Keeps one chunk's bodies out of obstacles. It has the last word in every substep, so no crowd or
// knockback can take a body through one.
class ObstacleContacts {
 public:
  void find(const BodyChunk& chunk, const Bodies& bodies, const Scenario& scenario,
            const Units& units, const ObstacleMap& map);

  // Amends the substep just taken. `steps` start at the chunk's first body. Returns whether any of
  // its bodies moved.
  bool resolve(const BodyChunk& chunk, const ObstacleMap& map, Bodies& bodies, Vec2* steps) const;

 private:
  struct NearBody {
    std::uint32_t body = 0;
    const UnitType* type = nullptr;
    Vec2 half_shaft;
    std::uint32_t first_barrier = 0;
    std::uint32_t barrier_count = 0;
  };

  std::vector<NearBody> near_bodies_;
  std::vector<const Barrier*> barriers_;
  std::vector<const Barrier*> near_group_;
};

}  // namespace phalanx::sim
