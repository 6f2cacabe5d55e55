#pragma once

#include <vector>

#include "sim/movement/marching.h"
#include "sim/terrain/obstacle_map.h"

namespace phalanx::sim {

// Follows each unit through its order: setting off, its waypoints, being held up, and arriving.
class Navigator {
 public:
  Navigator(const Army& army, PathBook& paths, const Blockers& blockers, const Marching& marching)
      : army_(army), paths_(paths), blockers_(blockers), marching_(marching) {}

  // `wishes` holds the anchors' on entry.
  void update(const Engagements& engagements, const ObstacleMap& obstacles, Workers& workers,
              PathWishes& wishes);

 private:
  struct Scene {
    const Engagements& engagements;
    const ObstacleMap& obstacles;
  };

  void update_unit(Slot unit, bool is_due, const Scene& scene, PathWishes& wishes) const;
  void note_engagement(Slot unit, Engaged engaged) const;
  void rest(Slot unit, bool is_due) const;
  void carry_post(Slot unit, Engaged engaged) const;
  void feel_the_ground(Slot unit) const;
  Vec2 drift_of_target(Slot unit, const Engagements& engagements) const;
  void track(Slot unit, const Engagements& engagements) const;
  void plan(Slot unit, bool looks_around, const Scene& scene, PathWishes& wishes) const;
  bool is_led(Slot unit) const;

  Army army_;
  PathBook& paths_;
  const Blockers& blockers_;
  const Marching& marching_;
  std::vector<PathWishes> by_chunk_;
};

// The unit is as near to its goal as it will get.
void arrive(const Army& army, Slot unit);

// From the unit to the point that it is making for.
Vec2 aim_of(const Army& army, Slot unit, const Engagements& engagements);

}  // namespace phalanx::sim
