#pragma once

#include <memory>

#include "sim/physics/solver.h"
#include "sim/troops/behaviour.h"

namespace phalanx::sim {

// All that depends on a scenario's rules_version. It is derived once, and no pass tests the
// version.
struct RuleSet {
  // Otherwise eyes, muzzles and bodies are all at ground level, so that any wall hides and shields.
  bool bodies_have_height = true;
  // Otherwise a seat may place anything anywhere, and `command` drops an order that takes no units.
  bool has_game_rules = true;
  // Otherwise a spawn's units stand in their block, whatever is there already.
  bool spawns_find_free_ground = true;
  // Otherwise they search a grid from before the bodies moved, and may miss some.
  bool death_handlers_get_a_fresh_grid = true;
  std::int32_t substeps = 0;
  std::unique_ptr<Behaviour> (*make_troops)(const BattleParts& parts) = nullptr;
  std::unique_ptr<Solver> (*make_solver)(const SolverParts& parts) = nullptr;
};

// For a valid scenario.
RuleSet rule_set_of(const Scenario& scenario);

}  // namespace phalanx::sim
