#pragma once

#include <functional>
#include <memory>

#include "sim/physics/bodies.h"
#include "sim/terrain/obstacle_map.h"

namespace phalanx::sim {

// Keeps one chunk's bodies out of obstacles. It has the last word in every substep, so no crowd or
// knockback can take a body through one.
class ObstacleContacts {
 public:
  virtual ~ObstacleContacts() = default;

  virtual void find(const BodyChunk& chunk, const Bodies& bodies, const Scenario& scenario,
                    const Units& units, const ObstacleMap& map) = 0;

  // Amends the substep just taken. `steps` start at the chunk's first body. Returns whether any of
  // its bodies moved.
  virtual bool resolve(const BodyChunk& chunk, const ObstacleMap& map, Bodies& bodies,
                       Vec2* steps) = 0;
};

using MakeObstacleContacts = std::function<std::unique_ptr<ObstacleContacts>()>;

}  // namespace phalanx::sim
