#include "tests/bench/country.h"

#include <algorithm>
#include <cmath>

#include "sim/rules/unit_type.h"

namespace phalanx::bench {
namespace {

using sim::bounds::cm;

constexpr int kSide = kCountrySideTiles;
enum : std::uint8_t { kOpen, kWoods, kWater, kRock };

void blot(sim::Map& map, sim::Vec2 centre, int radius, std::uint8_t ground) {
  for (int y = std::max(0, centre.y - radius); y < std::min(kSide, centre.y + radius); ++y) {
    for (int x = std::max(0, centre.x - radius); x < std::min(kSide, centre.x + radius); ++x) {
      if (std::hypot(x - centre.x, y - centre.y) < radius) map.tiles[y * kSide + x] = ground;
    }
  }
}

void scatter(sim::Map& map, std::mt19937& random, int count, int largest, std::uint8_t ground) {
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  for (; count > 0; --count) {
    const int radius = largest / 4 + below(largest * 3 / 4);
    blot(map, {below(kSide), below(kSide)}, radius, ground);
  }
}

}  // namespace

sim::Map wooded_hills(std::mt19937& random) {
  sim::Map map{.size_x = kSide, .size_y = kSide};
  map.grounds = {
      {.name = "open"},
      {.name = "woods", .cost_milli = {1'500}, .concealment_subcm = cm(1'000), .cover_milli = 400},
      {.name = "water", .blocked_layers = sim::kGroundLayer},
      {.name = "rock", .blocked_layers = sim::kGroundLayer, .height_subcm = cm(500)}};
  map.tiles.resize(std::size_t{kSide} * kSide, kOpen);
  scatter(map, random, 200, 60, kWoods);
  map.heights = {.size_x = 256, .size_y = 256, .highest_subcm = cm(4'000)};
  for (int pixel = 0; pixel < 256 * 256; ++pixel) {
    const int row = pixel / 256;
    map.heights.levels.push_back(static_cast<std::uint16_t>(
        32'767 * (1 + std::sin(pixel % 256 / 9.0) * std::cos(row / 11.0))));
  }
  return map;
}

sim::Map wide_country(std::mt19937& random) {
  sim::Map map = wooded_hills(random);
  scatter(map, random, 40, 50, kWater);
  scatter(map, random, 600, 10, kRock);
  for (int river = 1; river <= 3; ++river) {
    for (int y = 0; y < kSide; ++y) {
      const int x = river * kSide / 4 + static_cast<int>(60 * std::sin(y / 130.0 + river));
      if (y % 200 > 30) blot(map, {x, y}, 6, kWater);
    }
  }
  return map;
}

}  // namespace phalanx::bench
