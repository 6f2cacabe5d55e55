#pragma once

#include <random>

#include "sim/rules/map.h"

// The benchmarks' large maps, with tiles of 100 cm and a corner at the origin.
namespace phalanx::bench {

inline constexpr int kCountrySideTiles = 2'048;

// Hills of 40 m, with woods on a fifth of the ground.
sim::Map wooded_hills(std::mt19937& random);
// The same with lakes, crags, and three rivers that have a ford every 200 m.
sim::Map wide_country(std::mt19937& random);

}  // namespace phalanx::bench
