#pragma once

#include "sim/movement/marching.h"
#include "sim/movement/ranks.h"

namespace phalanx::sim {

// One tick of one formation's anchor. It touches only its own regiment and units.
class Anchor {
 public:
  Anchor(const Army& army, const PathBook& paths, const Blockers& blockers, Slot regiment,
         Ranks ranks, PathWishes& wishes);

  // Writes how far each unit's place has moved, by slot.
  void step(const Engagements& engagements, const Paces& paces, std::span<Vec2> place_velocities);

 private:
  // How its units are doing.
  struct Muster {
    std::int32_t in_reach = 0;
    std::int32_t in_place = 0;
    std::int32_t free = 0;
    std::int32_t lag_subcm = 0;  // these three are means over the free
    std::int32_t speed_subcm_per_tick = 0;
    std::int32_t top_speed_subcm_per_tick = 0;
  };

  struct Bearing {
    Vec2 next_point;
    Vec2 far_point;  // that it faces
    std::int32_t remaining_subcm = 0;
  };

  March march() const { return anchors_.march_of(regiment_); }
  Vec2 position() const { return anchors_.position[regiment_]; }
  Vec2 facing() const { return anchors_.facing[regiment_]; }
  Vec2 rally() const { return units_.order.rally[ranks_.leader()]; }
  Vec2 final_facing() const;

  Muster call_the_roll(const Engagements& engagements, const Paces& paces) const;
  void take_new_order();
  void form_up_here(Vec2 new_facing);
  void begin(March next);
  void give_goals();
  std::optional<Slot> foe();
  bool is_in_its_way(Slot enemy) const;

  bool has_open_way(Vec2 from, Slot foe) const;
  void choose_approach(Slot foe);
  bool is_before_its_front(Slot foe, Vec2 local) const;
  void close_with(Slot foe);

  void pass_stations(const Path& path);
  Bearing bearing_on(const Path& path, std::int32_t look_ahead_subcm) const;
  void march_on();
  std::optional<Path> own_path();
  bool files_through_defile(const Path& path);
  void wait_beyond_defile();
  void halt_at(Vec2 point, Vec2 new_facing);
  // Returns whether it is there and faces that way.
  bool move(Vec2 toward, std::int32_t remaining_subcm, Vec2 wanted_facing);

  const Army& army_;
  Units& units_;
  Anchors& anchors_;
  const PathBook& paths_;
  const Blockers& blockers_;
  Slot regiment_;
  Ranks ranks_;
  PathWishes& wishes_;
  Muster muster_;
  bool has_jumped_ = false;  // its places have changed by more than a step
};

}  // namespace phalanx::sim
