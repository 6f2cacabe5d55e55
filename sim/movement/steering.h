#pragma once

#include <span>
#include <vector>

#include "sim/kernels/kernels.h"
#include "sim/movement/marching.h"
#include "sim/physics/body_kind.h"

namespace phalanx::sim {

// Turns each unit, changes its velocity toward whatever it is making for, and sets its footing.
class Steering {
 public:
  Steering(const Army& army, const Blockers& blockers, const Marching& marching,
           const Kernels& kernels);

  void steer(const Engagements& engagements, Workers& workers);

  // By slot.
  std::span<const std::int32_t> body_kinds() const { return kinds_; }
  // Where contacts have changed with no velocity to show for it: by a turn or a new footing.
  const ChunkLists<Vec2>& unsettled() const { return unsettled_; }

 private:
  struct Handling {
    std::int32_t acceleration = 0;
    std::int32_t acceleration_root = 0;
    Vec2 turn;  // the direction at one tick's turn from +x
    bool walks = false;
    bool shoots = false;
  };
  // What a unit wants in this tick.
  struct Intent {
    Vec2 aim;
    Vec2 look;
    bool brakes = true;
    std::int32_t speed = 0;
    Footing footing = Footing::kResting;
    bool waits = false;       // it only leans on those in front
    bool keeps_step = false;  // it goes sideways as readily as forward
  };

  void steer_batch(SlotRange slots, const Engagements& engagements, DriveBatch& batch,
                   std::vector<Vec2>& unsettled);
  Intent intent_of(Slot unit, const UnitType& type, const Engagements& engagements) const;
  Intent walking(Slot unit, const UnitType& type, const Engagements& engagements) const;
  Intent keeping_place(Slot unit, const UnitType& type) const;
  Vec2 resting_look(Slot unit) const;
  void handle_capsule(Slot unit, const UnitType& type, Intent& intent) const;
  bool turn(Slot unit, const UnitType& type, Vec2 look) const;
  std::int32_t effort_of(Slot unit, const Intent& intent) const;

  Army army_;
  const Blockers& blockers_;
  const Marching& marching_;
  const Kernels& kernels_;
  std::vector<Handling> handling_;   // by type
  std::vector<DriveBatch> batches_;  // by worker
  std::vector<std::int32_t> kinds_;
  ChunkLists<Vec2> unsettled_;
};

}  // namespace phalanx::sim
