#pragma once

#include <string>

#include "tests/bench/timed_world.h"

namespace phalanx::bench {

inline constexpr int kWarTicks = 450;
inline constexpr int kUnitsPerFront = 4'000;

// What scripts/war prints. Its seed is WAR_SEED from the environment, or 1.
std::string war_text(int units, bool is_bare = false);
Times time_war(const sim::Scenario& scenario, std::size_t threads);

}  // namespace phalanx::bench
