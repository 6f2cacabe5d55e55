#pragma once

#include <filesystem>

#include "tests/bench/scoreboard.h"

namespace phalanx::bench {

// Lone walkers, and a group of 500, on each Moving AI map of a folder that has its .scen beside it.
void measure_maps(const std::filesystem::path& folder, int walkers_a_map, Scoreboard& scores);

// 500 regiments that are given 500 goals in one tick, on a map of 2,048 tiles a side.
void measure_goals(Scoreboard& scores);

}  // namespace phalanx::bench
