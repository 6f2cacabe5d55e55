#pragma once

#include <vector>

#include "sim/orders/assignment.h"
#include "sim/orders/formation.h"

namespace phalanx::sim {

// The units of a regiment that are in its formation, and their places in it.
class Ranks {
 public:
  Ranks(const Army& army, Slot regiment, SlotRange members);

  bool empty() const { return units_.empty(); }
  std::span<const Slot> units() const { return units_; }
  // It speaks for the order that they all share.
  Slot leader() const { return units_.front(); }
  // It speaks for their weapons and their stance, which may differ from man to man.
  Slot typical() const { return typical_; }
  const UnitType& type() const { return army_.type_of(typical_); }
  // Around all places, with x forward and y to the left.
  const Rect& extent() const { return extent_; }
  std::int32_t half_width_subcm() const { return std::max(extent_.max.y, -extent_.min.y); }
  Vec2 centre() const;
  Vec2 mean_facing() const;
  Vec2 place_of(Slot unit, Vec2 anchor, Vec2 facing) const {
    return bounds::kWorld.nearest_to(anchor + rotate(army_.troops.conduct.place[unit], facing));
  }

  // Gives out all places anew, by where the units stand.
  void form_up(Vec2 facing);
  // Fills the places of those who have fallen or left. Returns whether there were any.
  bool close_gaps();
  // Moves the places so that their middle is on the anchor, and returns where that middle was.
  Vec2 recentre();

 private:
  Slot find_typical() const;
  FormationShape shape() const;
  std::vector<Vec2> places() const;
  void set_places(std::span<const Vec2> places);

  const Army& army_;
  Slot regiment_;
  std::vector<Slot> units_;
  Slot typical_{};
  Rect extent_;
};

}  // namespace phalanx::sim
