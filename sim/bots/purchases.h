#pragma once

#include <cstddef>
#include <vector>

#include "sim/bots/purse.h"
#include "sim/bots/survey.h"

namespace phalanx::bots {

inline constexpr std::size_t kMaxPurchases = 4;

// Trains, builds and researches. It buys next whatever it has so far spent least on, and saves up
// for that.
std::vector<sim::Order> orders_to_buy(const Survey& survey, Purse& purse);

}  // namespace phalanx::bots
