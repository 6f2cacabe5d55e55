#pragma once

#include <span>
#include <vector>

#include "sim/combat/enemy_index.h"
#include "sim/combat/engagement.h"
#include "sim/math/stagger.h"
#include "sim/parallel/chunk_lists.h"

namespace phalanx::sim {

// A wind-up that ended in this tick, on a unit or else on an obstacle.
struct Attack {
  Slot attacker{};
  std::optional<Slot> unit;
  ObstacleId obstacle{};
  Vec2 at;
};

// Chooses each unit's target, and runs its wind-up and cooldown.
class Targeting {
 public:
  explicit Targeting(const Scenario& scenario);

  void update(Tick tick, const ObstacleMap& obstacles, Units& units, Workers& workers);

  // By slot; empty in a match without weapons.
  std::span<const Engagement> engagements() const { return engagements_; }
  const ChunkLists<Attack>& attacks() const { return attacks_; }

 private:
  struct Aim {
    Engagement engagement;
    Attack attack;
    bool blow_can_land = false;
  };

  Aim choose_aim(Slot unit, Tick tick, const Stagger& retarget, const ObstacleMap& obstacles,
                 Units& units) const;
  std::optional<Slot> find_nearest(Slot unit, std::optional<Slot> known,
                                   const ObstacleMap& obstacles, const Units& units) const;
  Aim spread_fire(Slot unit, Aim aim, Tick tick, const ObstacleMap& obstacles,
                  const Units& units) const;
  Aim aim_at_unit(Slot unit, Slot target, const ObstacleMap& obstacles, const Units& units) const;
  Aim aim_at_obstacle(Slot unit, const ObstacleMap& obstacles, const Units& units) const;

  const Scenario& scenario_;
  bool has_weapons_ = false;
  std::int32_t top_speed_subcm_per_tick_ = 0;
  EnemyIndex enemies_;
  std::vector<Engagement> engagements_;
  ChunkLists<Attack> attacks_;
};

}  // namespace phalanx::sim
