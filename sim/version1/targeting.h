#pragma once

#include <optional>
#include <vector>

#include "sim/combat/engagement.h"
#include "sim/math/stagger.h"
#include "sim/parallel/chunk_lists.h"
#include "sim/version1/enemy_index.h"

namespace phalanx::sim::version1 {

// Chooses each unit's target, and runs its wind-up and cooldown.
class Targeting {
 public:
  explicit Targeting(const Scenario& scenario);

  void update(Tick tick, const ObstacleMap& obstacles, Units& units, Workers& workers);

  const Engagements& engagements() const { return engagements_; }
  const ChunkLists<Attack>& attacks() const { return attacks_; }

 private:
  // What the search of one tick reads.
  struct Field {
    Tick tick;
    Stagger retarget;
    const ObstacleMap& obstacles;
    Units& units;
  };

  void update_run(SlotRange run, const Field& field, std::vector<Attack>& attacks);
  // These three set the unit's engagement, and return whether a blow can land.
  bool choose_aim(Slot unit, const UnitType& type, Slot& target, const Field& field);
  bool aim_at_unit(Slot unit, const UnitType& type, Slot target, const Field& field);
  bool aim_at_obstacle(Slot unit, const Field& field);

  Slot look_around(Slot unit, Slot known, bool draws_soon, const Field& field);
  Slot find_nearest(Slot unit, Slot known, const Field& field) const;

  const Scenario& scenario_;
  bool has_weapons_ = false;
  std::int32_t top_speed_subcm_per_tick_ = 0;
  EnemyIndex enemies_;
  Engagements engagements_;
  ChunkLists<Attack> attacks_;
};

}  // namespace phalanx::sim::version1
