#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "config/reader/value.h"
#include "sim/rules/map.h"

namespace phalanx::config {

struct Draft;

inline constexpr std::uint8_t kOpenGround = 0;

// The built-in grounds with the changes of `[ground]`, and then those that it adds.
std::vector<sim::Ground> read_grounds(const Value& table, const Draft& draft);
std::vector<std::string> names_of_grounds(const std::vector<sim::Ground>& grounds);

// What a key means depends on the kind of file that the tiles come from.
struct LegendEntry {
  Value entry;
  std::uint8_t ground = kOpenGround;
};
using Legend = std::vector<LegendEntry>;

Legend read_legend(const Value& table, const std::vector<std::string>& ground_names);

}  // namespace phalanx::config
