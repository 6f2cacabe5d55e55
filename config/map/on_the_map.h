#pragma once

#include <tl/expected.hpp>

#include "sim/rules/validate.h"

namespace phalanx::config {

// Refuses a regiment or a spawner's first wave outside the map. The scenario is otherwise valid.
tl::expected<void, sim::RuleError> check_armies_on_the_map(const sim::Scenario& scenario);

}  // namespace phalanx::config
