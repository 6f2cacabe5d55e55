#include <algorithm>

#include "tests/compatibility/generator/version_2.h"

namespace phalanx::generator {
namespace {

sim::Ground draw_ground(Dice& dice, std::size_t index) {
  sim::Ground ground{.name = "ground" + std::to_string(index)};
  for (std::int32_t left = dice.between(0, 2); left > 0; --left) {
    ground.cost_milli.push_back(dice.usually({600, 4'000}, bounds::kGroundCostMilli));
  }
  if (dice.one_in(2)) {
    ground.blocked_layers = dice.one_of({sim::kGroundLayer, sim::kGroundLayer, sim::kAllLayers});
  }
  if (dice.one_in(2)) ground.height_subcm = dice.usually({cm(50), cm(800)}, bounds::kHeightSubcm);
  if (dice.one_in(3))
    ground.concealment_subcm = dice.usually({cm(100), cm(1'500)}, bounds::kReachSubcm);
  if (dice.one_in(3)) ground.cover_milli = dice.usually({100, 900}, bounds::kShareMilli);
  return ground;
}

// Patches, walls one tile thick, diagonals whose tiles touch only at their corners, and specks.
void paint_tiles(Dice& dice, sim::Map& map) {
  map.tiles.assign(static_cast<std::size_t>(map.size_x) * map.size_y, 0);
  for (std::int32_t strokes = dice.between(2, 14); strokes > 0; --strokes) {
    const auto ground = static_cast<std::uint8_t>(dice.index_into(map.grounds));
    sim::Vec2 tile{dice.between(0, map.size_x - 1), dice.between(0, map.size_y - 1)};
    const sim::Vec2 heading = dice.one_of<sim::Vec2>({{1, 0}, {0, 1}, {1, 1}, {1, -1}});
    const std::int32_t width = dice.one_in(2) ? 1 : dice.between(1, map.size_x / 6 + 1);
    for (std::int32_t left = dice.between(1, map.size_x / 2 + 1); left > 0; --left) {
      for (std::int32_t y = std::max(tile.y, 0); y < std::min(tile.y + width, map.size_y); ++y) {
        for (std::int32_t x = tile.x; x < std::min(tile.x + width, map.size_x); ++x) {
          map.tiles[y * map.size_x + x] = ground;
        }
      }
      tile = tile + heading;
    }
  }
}

sim::Heights draw_heights(Dice& dice) {
  constexpr sim::Range kLevels{0, 0xffff};
  sim::Heights heights{.size_x = dice.usually({2, 7}, {1, 150}),
                       .size_y = dice.usually({2, 7}, {1, 150})};
  for (std::int32_t left = heights.size_x * heights.size_y; left > 0; --left) {
    heights.levels.push_back(static_cast<std::uint16_t>(dice.usually(kLevels, kLevels)));
  }
  heights.lowest_subcm = dice.usually({-cm(200), 0}, {bounds::kElevationSubcm.min, 0});
  heights.highest_subcm = dice.usually({cm(50), cm(900)}, {1, bounds::kElevationSubcm.max});
  return heights;
}

}  // namespace

// It is little larger than the field, so that units press against its edge, and some start beyond.
sim::Map draw_map(Dice& dice, const Field& field) {
  sim::Map map;
  map.tile_cm = dice.usually({50, 250}, bounds::kTileCm);
  const std::int32_t width_subcm = 2 * (field.reach_subcm + dice.length_subcm(100, 800));
  map.size_x = width_subcm / cm(map.tile_cm) + 1;
  map.size_y = std::max(1, map.size_x - dice.between(0, 1));
  map.origin_subcm = field.centre_subcm -
                     sim::Vec2{map.size_x * cm(map.tile_cm) / 2, map.size_y * cm(map.tile_cm) / 2};
  map.grounds.push_back({.name = "open"});
  for (std::int32_t left = dice.between(1, 5); left > 0; --left) {
    map.grounds.push_back(draw_ground(dice, map.grounds.size()));
  }
  paint_tiles(dice, map);
  if (!dice.one_in(3)) map.heights = draw_heights(dice);
  map.max_slope_q16 =
      dice.usually({sim::kFullTurnQ16 / 16, sim::kFullTurnQ16 / 6}, bounds::kSlopeQ16);
  map.climb_cost_milli = dice.usually({500, 4'000}, bounds::kFactorMilli);
  map.range_per_height_milli = dice.usually({500, 3'000}, bounds::kFactorMilli);
  return map;
}

}  // namespace phalanx::generator
