#pragma once

#include <span>
#include <vector>

#include "sim/combat/engagement.h"
#include "sim/grid/grid.h"
#include "sim/kernels/kernels.h"
#include "sim/terrain/landscape.h"

namespace phalanx::sim {

// Turns each unit and changes its velocity, toward whatever it is making for.
class Steering {
 public:
  Steering(const Scenario& scenario, const Landscape& landscape, const Kernels& kernels);

  void steer(std::span<const Engagement> engagements, const Grid& grid, Units& units,
             Workers& workers);

 private:
  struct Handling {
    std::int32_t top_speed = 0;
    std::int32_t acceleration = 0;
    std::int32_t acceleration_root = 0;
    Vec2 turn;  // the direction at one tick's turn from +x
  };

  // Either may be zero: to stop, and to keep the present facing.
  struct Intent {
    Vec2 aim;
    Vec2 look;
  };

  struct Effort {
    std::int32_t speed = 0;
    std::int32_t acceleration = 0;
  };

  Effort effort_of(Slot unit, Stance stance, Effort full, const Units& units) const;
  Intent intent_of(Slot unit, const Engagement& engagement, const Units& units) const;
  std::int32_t speed_of(Slot unit, const Units& units) const;
  void turn(Slot unit, Vec2 look, Units& units) const;
  void steer_batch(SlotRange slots, std::span<const Engagement> engagements, const Grid& grid,
                   Units& units, DriveBatch& batch) const;

  const Scenario& scenario_;
  const Landscape& landscape_;
  const Kernels& kernels_;
  std::vector<Handling> handling_;  // by type
  bool has_avoidance_ = false;
  std::vector<Vec2> old_velocities_;
  std::vector<DriveBatch> batches_;  // by worker
};

}  // namespace phalanx::sim
