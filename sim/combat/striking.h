#pragma once

#include <span>

#include "sim/combat/attack.h"
#include "sim/combat/engagement.h"
#include "sim/combat/plain_engagements.h"
#include "sim/orders/assignment.h"
#include "sim/parallel/chunk_lists.h"
#include "sim/sight/sight.h"

namespace phalanx::sim {

// The nearest point of an obstacle's surface.
struct ObstacleFace {
  const Barrier* barrier = nullptr;
  Vec2 point;
  SurfaceOffset offset;
};
std::optional<ObstacleFace> nearest_face(const ObstacleMap& obstacles, ObstacleId id, Vec2 from);

// The obstacle that a unit is ordered to attack, or that bars its path. 0 for none.
ObstacleId obstacle_to_break(const Army& army, Slot unit);

// Works out how each unit stands to its target, and runs its wind-up and cooldown.
class Striking {
 public:
  Striking(const Army& army, SimdLevel simd);

  // `targets` are by slot.
  void update(std::span<const Slot> targets, const Sight& sight, Workers& workers);

  const Engagements& engagements() const { return engagements_; }
  const ChunkLists<Attack>& attacks() const { return attacks_; }

 private:
  struct Aim {
    Engagement engagement;
    Slot unit = kNoUnit;
    ObstacleId obstacle{};
    bool can_begin = false;
    bool can_land = false;  // a blow that has been wound up
  };

  void update_unit(Slot unit, Slot target, const Sight& sight, std::vector<Attack>& attacks);
  void strike(Slot unit, const Aim& aim, std::vector<Attack>& attacks) const;
  Aim aim_at_unit(Slot unit, Slot target, const Sight& sight) const;
  Aim aim_at_obstacle(Slot unit, ObstacleId obstacle, const Sight& sight) const;
  bool has_one_shot_left(Slot unit) const;
  bool has_clear_shot(Slot unit, Slot target, const Sight& sight) const;
  // Returns whether the blow lands at once.
  bool begin_blow(Slot unit, Vec2 to_target) const;

  Army army_;
  bool has_weapons_;
  PlainEngagements plain_;
  Engagements engagements_;
  ChunkLists<Attack> attacks_;
};

}  // namespace phalanx::sim
