#pragma once

#include <span>

#include "sim/combat/attack.h"
#include "sim/orders/assignment.h"
#include "sim/parallel/chunk_lists.h"

namespace phalanx::sim {

class ObstacleMap;

// Has each unit with several weapons draw the first that can strike its target from where it
// stands, or else the one that reaches furthest.
class WeaponChoice {
 public:
  WeaponChoice(const Army& army, UnitStats& stats) : army_(army), stats_(stats) {}

  // `targets` are by slot.
  void update(std::span<const Slot> targets, const ObstacleMap& obstacles, Workers& workers);

 private:
  struct Change {
    Slot unit{};
    std::int32_t weapon = 0;
  };

  struct Quarry {
    std::int32_t gap_subcm = bounds::kAny.max;
    std::int32_t layers = kAllLayers;
  };

  Quarry quarry_of(Slot unit, Slot target, const ObstacleMap& obstacles) const;
  std::optional<std::int32_t> best_weapon(Slot unit, const UnitType& type, Quarry quarry) const;

  Army army_;
  UnitStats& stats_;
  ChunkLists<Change> changes_;
};

}  // namespace phalanx::sim
