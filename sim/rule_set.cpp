#include "sim/rule_set.h"

#include "sim/physics/pair_solver.h"
#include "sim/troops/troops.h"
#include "sim/version1/group_solver.h"
#include "sim/version1/troops.h"

namespace phalanx::sim {

RuleSet rule_set_of(const Scenario& scenario) {
  if (scenario.rules_version == 1) {
    return {.bodies_have_height = false,
            .has_game_rules = false,
            .spawns_find_free_ground = false,
            .death_handlers_get_a_fresh_grid = false,
            .substeps = version1::substeps_for(scenario),
            .make_troops = version1::make_troops,
            .make_solver = [](const SolverParts& parts) -> std::unique_ptr<Solver> {
              return std::make_unique<version1::GroupSolver>(parts);
            }};
  }
  return {.substeps = scenario.physics.substeps,
          .make_troops = make_troops,
          .make_solver = make_pair_solver};
}

}  // namespace phalanx::sim
