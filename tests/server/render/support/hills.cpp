#include "tests/server/render/support/hills.h"

#include <cmath>

#include "tests/server/render/support/theatre.h"

namespace phalanx::render::test {

sim::Map hilly_map(std::int32_t size_x, std::int32_t size_y) {
  using sim::bounds::cm;
  sim::Map map{.origin_subcm = {-cm(50 * size_x), -cm(50 * size_y)},
               .size_x = size_x,
               .size_y = size_y,
               .grounds = {{.name = "open"}, {.name = "road", .cost_milli = {750}}},
               .heights = {.size_x = size_x * 3 / 4,
                           .size_y = size_y * 3 / 5,
                           .lowest_subcm = cm(1'000),
                           .highest_subcm = cm(1'300)}};
  for (std::int32_t tile = 0; tile < size_x * size_y; ++tile) {
    map.tiles.push_back(tile % size_x == tile / size_x ? 1 : 0);
  }
  for (std::int32_t y = 0; y < map.heights.size_y; ++y) {
    for (std::int32_t x = 0; x < map.heights.size_x; ++x) {
      const double wave = std::sin(x / 4.0) * std::cos(y / 5.0);
      map.heights.levels.push_back(static_cast<std::uint16_t>(32'767 * (1 + wave)));
    }
  }
  return map;
}

config::LoadedScenario carnival_in_the_hills() {
  config::LoadedScenario loaded = parse("rules_version = 2\n" + carnival_scenario());
  loaded.scenario.map = hilly_map(40, 30);
  return loaded;
}

}  // namespace phalanx::render::test
