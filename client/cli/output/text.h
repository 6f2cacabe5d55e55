#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/state/hashes.h"

namespace phalanx::cli {

// Names come from files and peers, and must not steer the terminal. Control characters become '?',
// but for those in `kept`.
std::string printable(std::string_view text, std::string_view kept = "");

std::string with_decimals(double number, int decimals);

inline std::string three_decimals(double number) { return with_decimals(number, 3); }

// "state 0123456789abcdef, grid 0123456789abcdef"
std::string describe(sim::TickHashes hashes);

inline std::string describe(sim::Tick tick) { return "tick " + std::to_string(raw(tick)); }

}  // namespace phalanx::cli
