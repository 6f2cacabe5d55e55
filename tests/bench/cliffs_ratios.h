#pragma once

#include "tests/bench/scoreboard.h"

namespace phalanx::bench {

// Battles with one awkward thing in each, beside the same battle without it.
void compare_with_plain_battles(Scoreboard& scores);

}  // namespace phalanx::bench
