#pragma once

#include <vector>

#include "sim/combat/engagement.h"
#include "sim/grid/grid.h"
#include "sim/terrain/landscape.h"
#include "sim/version1/unit_kernels.h"

namespace phalanx::sim::version1 {

// Turns each unit and changes its velocity, toward whatever it is making for.
class Steering {
 public:
  Steering(const Scenario& scenario, const Landscape& landscape, const UnitKernels& kernels);

  void steer(const Engagements& engagements, const Grid& grid, Units& units, Workers& workers);

  // Calls visit(position) for each capsule that the last call turned, in no useful order.
  template <class Visit>
  void for_each_turned_capsule(const Visit& visit) const {
    for (const std::vector<Vec2>& places : turned_capsules_) {
      for (const Vec2 place : places) visit(place);
    }
  }

 private:
  struct Handling {
    std::int32_t top_speed = 0;
    std::int32_t acceleration = 0;
    std::int32_t acceleration_root = 0;
    Vec2 turn;  // the direction at one tick's turn from +x
  };

  void steer_run(const UnitRun& run, const Grid& grid, std::size_t worker);
  void adapt_course(Slot unit, const UnitRun& run, const Grid& grid, DriveBatch& batch) const;
  void turn_units(const UnitRun& run, const DriveBatch& batch,
                  std::vector<Vec2>& turned_capsules) const;
  void turn(Slot unit, Vec2 look, Units& units) const;

  const Scenario& scenario_;
  const Landscape& landscape_;
  const UnitKernels& kernels_;
  std::vector<Handling> handling_;  // by type
  bool has_avoidance_ = false;
  std::vector<Vec2> old_velocities_;
  std::vector<DriveBatch> batches_;                 // by worker
  std::vector<std::vector<Vec2>> turned_capsules_;  // their positions, by worker
};

}  // namespace phalanx::sim::version1
