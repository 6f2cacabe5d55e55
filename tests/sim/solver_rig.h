#pragma once

#include <memory>

#include "sim/rule_set.h"

namespace phalanx::sim {

// The solver of a scenario's rules version, on a state of the test's own making.
struct SolverRig {
  SolverRig(const Scenario& rules_of, State& state, std::size_t threads = 1,
            const Kernels& kernels = kScalarKernels)
      : scenario(rules_of),
        units(state.units),
        workers(make_thread_pool(threads)),
        obstacles(scenario, state.obstacles),
        solver(rule_set.make_solver({scenario, rules, kernels, tiles, grid})) {}

  void find_neighbours() {
    grid.update(units, *workers);
    solver->find_neighbours(obstacles, units, units.type.values(), *workers);
  }
  void solve() { solver->solve(obstacles, units, *workers); }

  const Scenario& scenario;
  Units& units;
  std::shared_ptr<Workers> workers;
  RuleSet rule_set = rule_set_of(scenario);
  BodyRules rules{scenario, rule_set.substeps};
  Grid grid{scenario};
  TileMap tiles{scenario.map};
  ObstacleMap obstacles;
  std::unique_ptr<Solver> solver;
};

}  // namespace phalanx::sim
