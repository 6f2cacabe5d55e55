#pragma once

#include <vector>

#include "sim/movement/marching.h"
#include "sim/movement/progress.h"
#include "sim/terrain/obstacle_map.h"

namespace phalanx::sim {

// Follows each unit through its order: setting off, its waypoints, being held up, and arriving.
class Navigator {
 public:
  Navigator(const Army& army, PathBook& paths, PathScheduler& scheduler, const Blockers& blockers,
            const Marching& marching, const Paces& paces, SimdLevel simd);

  // `wishes` holds the anchors' on entry.
  void update(const Engagements& engagements, const ObstacleMap& obstacles, Workers& workers,
              PathWishes& wishes);

  struct Batch;

 private:
  struct Scene {
    const Engagements& engagements;
    const ObstacleMap& obstacles;
  };

  void update_batch(SlotRange slots, const Scene& scene, PathWishes& wishes) const;
  void update_unit(Slot unit, bool is_due, const Scene& scene, PathWishes& wishes) const;
  void note_engagement(Slot unit, Engaged engaged) const;
  void rest(Slot unit, bool is_due) const;
  void carry_post(Slot unit, Engaged engaged) const;
  void feel_the_ground(Slot unit) const;
  void plan(Slot unit, bool looks_around, const Scene& scene, PathWishes& wishes) const;
  bool is_led(Slot unit) const;

  Army army_;
  PathBook& paths_;
  PathScheduler& scheduler_;
  const Blockers& blockers_;
  const Marching& marching_;
  Progress progress_;
  void (*mark_)(const Batch& batch, Lanes& marks);
  std::vector<PathWishes> by_chunk_;
};

}  // namespace phalanx::sim
