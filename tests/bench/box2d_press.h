#pragma once

#include "tests/bench/overlap.h"

namespace phalanx::bench {

struct Baseline {
  double step_ms = 0;
  Overlap overlap;
};

// Starts from the press's discs and goals, steers by the same rule, and times only Box2D's step.
// That is done once in a run of the benchmarks.
const Baseline& box2d_baseline();

}  // namespace phalanx::bench
