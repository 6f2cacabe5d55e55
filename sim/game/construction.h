#pragma once

#include <optional>

#include "sim/game/game_parts.h"

namespace phalanx::sim {

// Raises the buildings and obstacles that seats have placed. Each starts with a tenth of its health
// and gains the rest over its build time.
class Construction {
 public:
  explicit Construction(const GameParts& parts);

  void begin_building(Slot unit);
  void begin_obstacle(Slot obstacle);
  void update();

  std::int32_t obstacle_finish_tick(Slot obstacle) const {
    return obstacle_finish_tick_ ? (*obstacle_finish_tick_)[obstacle] : 0;
  }

 private:
  const Obstacle& pattern_of(Slot obstacle) const {
    return parts_.scenario.obstacles[parts_.state.obstacles.pattern[obstacle]];
  }

  GameParts parts_;
  std::optional<Column> obstacle_finish_tick_;
};

}  // namespace phalanx::sim
