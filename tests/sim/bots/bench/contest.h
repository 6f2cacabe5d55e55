#pragma once

#include "sim/bots/bot.h"

namespace phalanx::bots {

// How many of the battles with seeds 1 to `battles` the bot wins against that of rules version 1,
// which sees through fog. Run it from the root of the checkout.
int wins_against_version_1(sim::TeamId side, const Options& options, int battles);

}  // namespace phalanx::bots
