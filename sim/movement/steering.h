#pragma once

#include <span>
#include <vector>

#include "sim/kernels/kernels.h"
#include "sim/movement/intents.h"
#include "sim/movement/marching.h"

namespace phalanx::sim {

// Turns each unit, changes its velocity toward whatever it is making for, and sets its footing.
class Steering {
 public:
  Steering(const Army& army, const Blockers& blockers, const Marching& marching, const Paces& paces,
           const Kernels& kernels, SimdLevel simd);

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
    std::int32_t traits = 0;
  };

  void steer_batch(const IntentScene& scene, IntentBatch& batch, std::vector<Vec2>& unsettled);
  void describe_units(SlotRange slots, IntentBatch& batch) const;
  void steer_closely(Slot unit, std::size_t lane, std::int32_t marks, IntentBatch& batch,
                     std::vector<Vec2>& unsettled) const;
  void catch_up(Slot unit, std::size_t lane, DriveBatch& drive) const;
  Vec2 resting_look(Slot unit) const;
  void handle_capsule(Slot unit, std::size_t lane, DriveBatch& drive) const;
  bool turn(Slot unit, Vec2 look) const;

  Army army_;
  const Blockers& blockers_;
  const Marching& marching_;
  const Paces& paces_;
  const Kernels& kernels_;
  IntentLoops loops_;
  std::vector<Handling> handling_;    // by type
  std::vector<IntentBatch> batches_;  // by worker
  std::vector<std::int32_t> kinds_;
  ChunkLists<Vec2> unsettled_;
};

}  // namespace phalanx::sim
