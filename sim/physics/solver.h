#pragma once

#include <functional>
#include <span>

#include "sim/grid/grid.h"
#include "sim/physics/body_rules.h"
#include "sim/terrain/obstacle_map.h"
#include "sim/terrain/tile_map.h"

namespace phalanx::sim {

// What a solver works with. They outlive it.
struct SolverParts {
  const Scenario& scenario;
  const BodyRules& rules;
  const Kernels& kernels;
  const TileMap& tiles;
  Grid& grid;
};

// What the lists of neighbours may keep for each body. A packed crowd needs a tenth of it. Where
// they would need more, each substep searches again, which gives the same result.
inline constexpr std::size_t kMaxListBytesPerBody = 1'024;

// Position-based dynamics. Each substep computes every correction from the predicted positions and
// only then applies them (Jacobi), so no order of work can show in the result.
class Solver {
 public:
  virtual ~Solver() = default;

  // Lists every pair that can touch in this tick, given the units' velocities and kinds.
  virtual void find_neighbours(const ObstacleMap& obstacles, const Units& units,
                               std::span<const std::int32_t> kinds, Workers& workers) = 0;
  // Moves the units through the tick, and leaves them the velocity of its last substep.
  virtual void solve(const ObstacleMap& obstacles, Units& units, Workers& workers) = 0;

  // Calls visit(unit, other) for each other that is listed as able to push the unit.
  virtual void for_each_neighbour(const Units& units,
                                  const std::function<void(Slot, Slot)>& visit) = 0;
  // What this tick's lists of neighbours hold.
  virtual std::size_t listed_bytes() const = 0;
};

}  // namespace phalanx::sim
