#pragma once

#include <vector>

#include "sim/combat/engagement.h"
#include "sim/grid/grid.h"
#include "sim/parallel/chunk_lists.h"
#include "sim/terrain/obstacle_map.h"
#include "sim/version1/unit_kernels.h"

namespace phalanx::sim::version1 {

// Follows each unit through its order: moving goals, arrival, and coming to rest in a crowd.
class Progress {
 public:
  Progress(const Scenario& scenario, const UnitKernels& kernels, State& state)
      : scenario_(scenario), kernels_(kernels), state_(state) {}

  void update(const Engagements& engagements, const Grid& grid, const ObstacleMap& obstacles,
              Workers& workers);

 private:
  // What a blocked unit does: trade goals with a neighbour, or else stop where it is.
  struct Remedy {
    Slot unit{};
    std::optional<Slot> trade_with;
  };

  void track(SlotRange run, const Engagements& engagements, const ObstacleMap& obstacles,
             std::vector<Slot>& blocked);
  void follow_quarry(Slot unit, const ObstacleMap& obstacles);
  void leave(Slot unit, Engaged stance);
  void arrive(Slot unit);

  void note_regiments_with_arrivals();
  std::optional<Remedy> remedy_for(Slot unit, const Grid& grid) const;
  std::int64_t gain_from_trade(Slot unit, Slot other) const;
  void apply(const Remedy& remedy);

  const Scenario& scenario_;
  const UnitKernels& kernels_;
  State& state_;
  std::vector<std::uint8_t> regiment_has_arrivals_;
  ChunkLists<Slot> blocked_;
  ChunkLists<Remedy> remedies_;
};

}  // namespace phalanx::sim::version1
