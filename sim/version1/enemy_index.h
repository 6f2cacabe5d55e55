#pragma once

#include <cstdint>
#include <vector>

#include "sim/parallel/workers.h"
#include "sim/state/tables.h"
#include "sim/terrain/obstacle_map.h"
#include "sim/version1/unit_tree.h"

namespace phalanx::sim::version1 {

// Whether the barrier keeps this attacker from picking, or striking, a target on these layers.
// A flyer at either end looks over it.
bool screens(const Barrier& barrier, const UnitType& attacker, std::int32_t target_layers);

// The units by alliance, for searches at the range of sight, where the grid's cells are too many.
class EnemyIndex {
 public:
  explicit EnemyIndex(const Scenario& scenario);

  // Since the last call, units may have moved, died and been added.
  void update(const Units& units, Workers& workers);

  // The enemy with the nearest surface, within `reach_subcm` of `centre`, that the seeker's
  // weapon can hit and no barrier screens from it. Ties go to the lower UID. kNoUnit if none.
  Slot nearest_enemy(Slot seeker, Vec2 centre, std::int32_t reach_subcm, const Units& units,
                     const ObstacleMap& obstacles) const;

 private:
  // The units of one alliance that are on the same layers.
  struct Side {
    AllianceId alliance{};
    std::int32_t layers = 0;
    std::vector<Slot> units;  // as of the last sort
    UnitTree tree;
  };

  void sort(const Units& units, Workers& workers);

  const Scenario& scenario_;
  std::vector<Side> sides_;
  std::vector<std::uint16_t> side_by_team_and_type_;
  std::vector<std::int32_t> bounds_subcm_;  // by type
  std::int32_t newest_uid_ = 0;
  std::int32_t updates_until_sort_ = 0;
  std::size_t known_units_ = 0;
};

}  // namespace phalanx::sim::version1
