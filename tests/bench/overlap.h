#pragma once

#include <vector>

#include "sim/world.h"
#include "tests/bench/scoreboard.h"

namespace phalanx::bench {

// In percent of the diameter, over all pairs that touch.
struct Overlap {
  double mean = 0;
  double p99 = 0;
};

Overlap measure_overlap(const std::vector<sim::Vec2>& positions_subcm, std::int32_t radius_subcm);
// For a world of equal discs.
Overlap measure_overlap(const sim::World& world);

void score_overlap(Overlap overlap, Scoreboard& scores);

}  // namespace phalanx::bench
