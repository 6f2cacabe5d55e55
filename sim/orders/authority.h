#pragma once

#include <cstdint>
#include <string>
#include <tl/expected.hpp>

#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// Why a team's seat may not give this valid order now, if it may not.
tl::expected<void, std::string> check_authority(const Scenario& scenario, const State& state,
                                                const TeamOrder& order);

// What an order takes from its team's spawn budget.
std::int64_t cost_of(const Scenario& scenario, const Order& order);

}  // namespace phalanx::sim
