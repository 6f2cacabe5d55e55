#pragma once

#include <string>
#include <tl/expected.hpp>

#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// Checks what a field's own bounds cannot: that a loaded state fits its scenario and itself, so
// that stepping it is safe whoever wrote it.
tl::expected<void, std::string> check_consistency(const Scenario& scenario, const State& state);

}  // namespace phalanx::sim
