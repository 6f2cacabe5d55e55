#pragma once

#include <functional>
#include <vector>

#include "sim/physics/sleep.h"
#include "sim/physics/solver.h"
#include "sim/version1/barrier_contacts.h"
#include "sim/version1/bodies.h"
#include "sim/version1/neighbours.h"

namespace phalanx::sim::version1 {

// Tests each group of discs against all its candidates in vector lanes, and lists capsules as
// pairs.
class GroupSolver final : public Solver {
 public:
  explicit GroupSolver(const SolverParts& parts) : parts_(parts) {}

  void find_neighbours(const ObstacleMap& obstacles, const Units& units,
                       std::span<const std::int32_t> kinds, Workers& workers) override;
  void solve(const ObstacleMap& obstacles, Units& units, Workers& workers) override;
  void for_each_neighbour(const Units& units,
                          const std::function<void(Slot, Slot)>& visit) override;
  std::size_t listed_bytes() const override;

 private:
  struct alignas(64) ChunkContacts {
    Neighbours neighbours;
    BarrierContacts obstacles;
  };

  struct WorkerScratch {
    NeighbourSearch search;
    std::vector<Vec2> corrections;
    std::vector<Vec2> spare;
    std::vector<std::uint32_t> stacked;
  };

  template <class Visit>
  void for_each_list(std::size_t index, const Units& units, NeighbourSearch& search,
                     const Visit& visit) const;
  void take_substep(std::size_t index, bool is_first, const ObstacleMap& obstacles,
                    const Units& units, WorkerScratch& scratch);
  Lookahead look_ahead_of(std::size_t index) const;
  void unstack(std::uint32_t body, const Units& units, Vec2& correction);
  void store_motion(const BodyChunk& chunk, WorkerScratch& scratch, Units& units) const;
  void note_settled_blocks();

  SolverParts parts_;
  const BodyRules& rules_ = parts_.rules;
  const Kernels& kernels_ = parts_.kernels;
  GroupRules pairs_{rules_};
  Sleep sleep_{parts_.grid, rules_};
  Bodies bodies_;
  std::vector<ChunkContacts> contacts_;  // by chunk; it only grows
  std::vector<WorkerScratch> scratch_;
};

}  // namespace phalanx::sim::version1
