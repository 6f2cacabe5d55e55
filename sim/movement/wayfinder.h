#pragma once

#include <optional>

#include "sim/movement/marching.h"

namespace phalanx::sim {

// A unit whose straight way was clear looks again after so many of its turns to plan.
inline constexpr std::int32_t kTurnsOnAClearWay = 2;

// A unit has reached a waypoint once it is this near.
inline std::int32_t waypoint_radius_subcm(const UnitType& type) {
  return type.radius_subcm / 2 + 2 * type.speed_subcm_per_tick;
}

// Chooses one unit's next waypoint. It goes straight where it can, steps round what is small,
// follows a shared path round the rest, and asks for a path of its own when it has lost that one.
class Wayfinder {
 public:
  Wayfinder(const Army& army, const PathBook& paths, const Blockers& blockers, Slot unit,
            PathWishes& wishes);

  // With `looks_around` false it only tries again for the path that it is waiting for.
  void march(bool looks_around);
  void keep_place(Vec2 place_velocity, bool looks_around);
  // `stop_short_subcm` is how far from the quarry its way may end.
  void chase(Vec2 quarry, std::int32_t stop_short_subcm, Probe except, bool looks_around);

  bool has_reached(Vec2 point) const;

 private:
  void head_for(Leg leg, Vec2 waypoint, Course course = Course::kOwn) const;
  // These return whether they have set a waypoint.
  bool approach(Vec2 point, Leg leg, const Probe& probe, std::int32_t island_subcm) const;
  bool step_round(Vec2 point, const Probe& probe) const;
  bool stay_with_the_fight() const;
  bool follow(const Path& path) const;
  bool follow_centre_line(const Path& path) const;
  bool break_through(Vec2 point) const;
  bool go_straight_to_near_goal() const;
  bool leave_path_for_goal(const Path& path) const;

  std::int32_t first_beyond_rocks(const Path& path, std::int32_t station,
                                  std::int32_t island_subcm) const;
  bool is_on_last_leg(const Path& path) const;
  Vec2 destination_beyond(const Path& path) const;
  Vec2 goal_of_straggler(const Path& lost_path) const;
  std::optional<Path> path_for(const PathKey& key, std::optional<Path> old);
  void wait_for_path(Vec2 goal) const;

  const Army& army_;
  Units& units_;
  UnitConduct& conduct_;
  const PathBook& paths_;
  const Blockers& blockers_;
  Slot unit_;
  const UnitType& type_;
  Vec2 position_;
  Probe body_;
  PathWishes& wishes_;
};

}  // namespace phalanx::sim
