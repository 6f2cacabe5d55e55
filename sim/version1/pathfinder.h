#pragma once

#include "sim/state/tables.h"
#include "sim/version1/flow_field.h"

namespace phalanx::sim::version1 {

struct Course {
  Leg leg = Leg::kDirect;
  Vec2 waypoint;
};

// One unit's choice of where to head next. A group shares the field to its rally point, and each
// unit leaves it near the end for a goal of its own.
class Pathfinder {
 public:
  Pathfinder(const ObstacleMap& obstacles, const TerrainMap& terrain, Walker walker, Vec2 position)
      : obstacles_(obstacles), terrain_(terrain), walker_(walker), position_(position) {}

  // Nothing is in the way, and no slow ground either.
  bool can_go_straight_to(Vec2 point) const;
  Course course_on(const FlowField& field, Vec2 goal, Vec2 rally) const;

 private:
  bool can_see(Vec2 point) const;
  Vec2 as_far_as_possible(Vec2 from, Vec2 to) const;
  std::optional<Vec2> way_back_from(const FlowField& field, Vec2 destination_cell) const;
  Vec2 look_ahead(const FlowField& field, Vec2 cell) const;

  // Less than the body, so that one that touches a wall can still see along it.
  std::int32_t sight_radius_subcm() const { return walker_.radius_subcm * 3 / 4; }

  const ObstacleMap& obstacles_;
  const TerrainMap& terrain_;
  Walker walker_;
  Vec2 position_;
};

}  // namespace phalanx::sim::version1
