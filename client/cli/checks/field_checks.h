#pragma once

#include <vector>

#include "sim/rules/validate.h"

namespace phalanx::cli {

// What is likely a mistake in a valid scenario: units that start inside a wall, and goals that they
// cannot reach. It builds the ground and the obstacles, but no world, and runs no script.
std::vector<sim::RuleError> check_the_field(const sim::Scenario& scenario);

}  // namespace phalanx::cli
