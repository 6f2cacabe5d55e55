#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/terrain/obstacle_map.h"
#include "sim/version1/bodies.h"

namespace phalanx::sim::version1 {

// Contacts with obstacles alone, each in turn.
class BarrierContacts {
 public:
  void find(const BodyChunk& chunk, const Bodies& bodies, const Scenario& scenario,
            const Units& units, const ObstacleMap& map);
  bool resolve(const BodyChunk& chunk, const ObstacleMap& map, Bodies& bodies, Vec2* steps);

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

}  // namespace phalanx::sim::version1
