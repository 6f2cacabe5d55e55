#pragma once

#include <memory>

#include "sim/physics/solver.h"

namespace phalanx::sim {

// Lists the pairs that can touch once a tick, and pushes them apart in each substep.
std::unique_ptr<Solver> make_pair_solver(const SolverParts& parts);

}  // namespace phalanx::sim
