#pragma once

#include <functional>
#include <vector>

#include "sim/physics/bodies.h"
#include "sim/physics/neighbours.h"
#include "sim/physics/obstacle_contacts.h"

namespace phalanx::sim {

// Position-based dynamics. Each substep computes every correction from the predicted positions and
// only then applies them (Jacobi), so no order of work can show in the result.
class Solver {
 public:
  Solver(const Scenario& scenario, const BodyRules& rules, const Kernels& kernels)
      : scenario_(scenario), rules_(rules), kernels_(kernels) {}

  // Lists every pair that can touch in this tick, given the units' velocities.
  void find_neighbours(const Grid& grid, const ObstacleMap& obstacles, const Units& units,
                       Workers& workers);
  // Moves the units through the tick, and leaves them the velocity of its last substep.
  void solve(const ObstacleMap& obstacles, Units& units, Workers& workers);

  // Each listed pair, once from each chunk that it has a body in.
  void for_each_neighbour_pair(const std::function<void(Slot, Slot)>& visit) const;

 private:
  struct alignas(64) ChunkContacts {
    ChunkPairs pairs;
    ObstacleContacts obstacles;
  };

  struct WorkerScratch {
    ContactBatch batch;
    BatchArray<std::int32_t> shared_sizes{};
    BatchArray<std::int32_t> shared_shares{};
    std::vector<Vec2> corrections;
    NeighbourSearch search;
  };

  void take_substep(std::size_t chunk, const ObstacleMap& obstacles, const Units& units,
                    WorkerScratch& scratch);
  void project_discs(ChunkPairs& pairs, BodyRange own, const Units& units, WorkerScratch& scratch);
  void project_capsules(PairList& pairs, BodyRange own, const Units& units, WorkerScratch& scratch);
  void push_apart(const PairArrays& pairs, const std::int32_t* sizes, const std::int32_t* shares,
                  std::size_t count, BodyRange own, const Units& units, WorkerScratch& scratch);
  Vec2 offset_between_shafts(std::uint32_t first, std::uint32_t second, int shift,
                             const Units& units) const;
  void store_motion(BodyRange own, const Vec2* steps, Units& units) const;

  const Scenario& scenario_;
  const BodyRules& rules_;
  const Kernels& kernels_;
  Bodies bodies_;
  std::vector<ChunkContacts> contacts_;
  std::vector<WorkerScratch> scratch_;
};

}  // namespace phalanx::sim
