#pragma once

#include <string>
#include <vector>

#include "sim/rules/scenario.h"

namespace phalanx::determinism {

// One recording of the matrix, played by the built-in bots.
struct Pin {
  std::string path;
  sim::Scenario scenario;
  sim::Tick last_tick{};
};

inline constexpr const char* kPinnedFolder = "tests/fixtures/pinned";
inline constexpr std::int64_t kQuickUnits = 2'000;
inline constexpr sim::Tick kQuickTicks{300};

// Every shipped scenario, cut and at its own size, and then the broken extension's battle. Throws
// if one does not load.
std::vector<Pin> wanted_pins();

}  // namespace phalanx::determinism
