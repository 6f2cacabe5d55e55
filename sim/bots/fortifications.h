#pragma once

#include <cstddef>
#include <vector>

#include "sim/bots/purse.h"
#include "sim/bots/survey.h"

namespace phalanx::bots {

inline constexpr std::size_t kMaxFortificationOrders = 4;

// Works the team's gates, and places the walls that its allowance has.
std::vector<sim::Order> orders_for_fortifications(const Survey& survey, Purse& purse);

}  // namespace phalanx::bots
