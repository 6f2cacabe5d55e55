#pragma once

#include "sim/bots/bot.h"
#include "sim/world.h"

namespace phalanx::bots {

// The next tick's input when the bot plays every team, without the orders that a daemon would
// refuse.
sim::TickInput input_of_bots(const sim::World& world, const Options& options = {});

}  // namespace phalanx::bots
