#pragma once

#include <cstdint>

#include "sim/grid/grid.h"
#include "sim/physics/body_rules.h"

// The solver leaves out the blocks in which it can prove that nothing would move, so sleep changes
// no result and is no state.
//
// A block is *settled* if none of its bodies had a velocity or took a step when it was last solved,
// and nothing has happened to it since. A push travels one body a substep, so a tick can only move
// bodies within a known distance of an unsettled block. The blocks within it are *awake*. Those
// around them are the *fringe*, whose bodies are in the way but are not solved. A block with a
// giant in it never counts as settled.
namespace phalanx::sim {

class Sleep {
 public:
  Sleep(const Grid& grid, const BodyRules& rules);

  // Sets each block's `awake` and `on_fringe` for this tick, given the units' velocities.
  void decide(Grid& grid, const Units& units, Workers& workers) const;

 private:
  std::int32_t rings_;  // of blocks that a push can cross in a tick
};

// For what changes contacts with no velocity: a capsule that turns, a new footing, or a change of
// obstacles.
void unsettle_at(Vec2 position, Grid& grid);
void unsettle_all(Grid& grid);

}  // namespace phalanx::sim
