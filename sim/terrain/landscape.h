#pragma once

#include <memory>
#include <vector>

#include "sim/events.h"
#include "sim/parallel/workers.h"
#include "sim/state/tables.h"
#include "sim/terrain/obstacle_map.h"
#include "sim/terrain/terrain.h"

namespace phalanx::sim {

// Owns every change to the obstacles, and the maps that are derived from them.
class Landscape {
 public:
  Landscape(const Scenario& scenario, State& state)
      : scenario_(scenario), state_(state), terrain_(std::make_shared<const Terrain>(scenario)) {}

  void raise_initial_obstacles();
  bool has_room() const;
  // A copy of one of the scenario's obstacles, as a kPlaceObstacle order asks.
  Slot place(const TeamOrder& order);
  void set_open(ObstacleId id, bool open);
  void destroy(ObstacleId id);
  void damage(Slot obstacle, std::int32_t amount_milli);

  // Removes what was destroyed. Returns whether the obstacle map is a new one.
  bool commit(std::vector<Event>& events, Workers& workers);

  const ObstacleMap& obstacles() const { return *obstacle_map_; }
  const std::shared_ptr<const ObstacleMap>& shared_obstacles() const { return obstacle_map_; }
  const Terrain& terrain() const { return *terrain_; }
  const std::shared_ptr<const Terrain>& shared_terrain() const { return terrain_; }

 private:
  Slot add_row(std::int32_t id, std::int32_t pattern);

  const Scenario& scenario_;
  State& state_;
  std::shared_ptr<const Terrain> terrain_;
  std::shared_ptr<const ObstacleMap> obstacle_map_;
  std::vector<Slot> fallen_;
  bool changed_ = true;
};

}  // namespace phalanx::sim
