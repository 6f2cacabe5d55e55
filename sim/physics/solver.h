#pragma once

#include <functional>
#include <vector>

#include "sim/physics/bodies.h"
#include "sim/physics/neighbours.h"
#include "sim/physics/obstacle_contacts.h"
#include "sim/physics/sleep.h"

namespace phalanx::sim {

// Position-based dynamics. Each substep computes every correction from the predicted positions and
// only then applies them (Jacobi), so no order of work can show in the result.
class Solver {
 public:
  Solver(const Scenario& scenario, const BodyRules& rules, const Kernels& kernels, Grid& grid,
         MakeObstacleContacts make_obstacle_contacts)
      : scenario_(scenario),
        rules_(rules),
        kernels_(kernels),
        grid_(grid),
        make_obstacle_contacts_(std::move(make_obstacle_contacts)),
        sleep_(grid, rules) {}

  // Lists every pair that can touch in this tick, given the units' velocities and kinds.
  void find_neighbours(const ObstacleMap& obstacles, const Units& units,
                       std::span<const std::int32_t> kinds, Workers& workers);
  // Moves the units through the tick, and leaves them the velocity of its last substep.
  void solve(const ObstacleMap& obstacles, Units& units, Workers& workers);

  // Calls visit(unit, other) for each other that is listed as able to push the unit.
  void for_each_neighbour(const Units& units, const std::function<void(Slot, Slot)>& visit);
  // What this tick's lists of neighbours hold.
  std::size_t listed_bytes() const;

 private:
  struct alignas(64) ChunkContacts {
    Neighbours neighbours;
    std::unique_ptr<ObstacleContacts> obstacles;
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

  const Scenario& scenario_;
  const BodyRules& rules_;
  const Kernels& kernels_;
  Grid& grid_;
  MakeObstacleContacts make_obstacle_contacts_;
  Sleep sleep_;
  Bodies bodies_;
  std::vector<ChunkContacts> contacts_;  // by chunk; it only grows
  std::vector<WorkerScratch> scratch_;
};

}  // namespace phalanx::sim
