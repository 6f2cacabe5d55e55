#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/hashes.h"

namespace phalanx::cli {

// Names come from files and peers, and must not steer the terminal. Control characters become '?',
// but for those in `kept`.
std::string printable(std::string_view text, std::string_view kept = "");

std::string with_decimals(double number, int decimals);

inline std::string three_decimals(double number) { return with_decimals(number, 3); }

// "12,500"
std::string with_commas(std::int64_t number);

// "1:05", in minutes and whole seconds.
std::string clock_time(double seconds);

inline double from_milli(std::int64_t amount_milli) {
  return static_cast<double>(amount_milli) / 1000;
}

using TextTable = std::vector<std::vector<std::string>>;

// A line for each row, with the columns aligned on the right.
std::vector<std::string> aligned_lines(const TextTable& table);

// "state 0123456789abcdef, grid 0123456789abcdef"
std::string describe(sim::TickHashes hashes);

inline std::string describe(sim::Tick tick) { return "tick " + std::to_string(raw(tick)); }

}  // namespace phalanx::cli
