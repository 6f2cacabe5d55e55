#include <algorithm>
#include <set>

#include "sim/rules/fields/battlefield_fields.h"
#include "sim/rules/fields/checks.h"

namespace phalanx::sim {
namespace {

void check_grounds(const RuleChecker& check, const Scenario& scenario,
                   const std::vector<Ground>& grounds) {
  std::set<std::string_view> names;
  for (const Ground& ground : grounds) {
    check.require(names.insert(ground.name).second, ground.name, "comes twice");
    const RuleChecker inner = check.under(ground.name);
    check_fields(inner, scenario, ground);
    for (const std::int32_t cost_milli : ground.cost_milli) {
      if (cost_milli != 0) inner.within(cost_milli, bounds::kGroundCostMilli, "cost");
    }
  }
}

void check_grid_is_full(const RuleChecker& check, std::size_t count, std::int32_t size_x,
                        std::int32_t size_y, std::string_view key) {
  check.require(static_cast<std::int64_t>(count) == std::int64_t{size_x} * size_y, key,
                "has " + std::to_string(count) + " values for a size of " + std::to_string(size_x) +
                    " by " + std::to_string(size_y));
}

void check_tiles(const RuleChecker& check, const Map& map) {
  const auto ends_in_world = [&](std::int32_t origin_subcm, std::int32_t tiles) {
    return bounds::kPositionSubcm.contains(origin_subcm +
                                           std::int64_t{tiles} * bounds::cm(map.tile_cm));
  };
  check.require(ends_in_world(map.origin_subcm.x, map.size_x) &&
                    ends_in_world(map.origin_subcm.y, map.size_y),
                "tile_cm", "the map reaches outside the world, which ends at ±2,097,152 cm");
  check_grid_is_full(check, map.tiles.size(), map.size_x, map.size_y, "tiles");
  std::uint8_t highest = 0;
  for (const std::uint8_t ground : map.tiles) highest = std::max(highest, ground);
  check.require(highest < map.grounds.size(), "tiles", "has a ground that the map does not list");
}

void check_heights(const RuleChecker& check, const Scenario& scenario, const Heights& heights) {
  check_fields(check, scenario, heights);
  check.require((heights.size_x == 0) == (heights.size_y == 0), "heights",
                "has no pixels along one side");
  check_grid_is_full(check, heights.levels.size(), heights.size_x, heights.size_y, "heights");
  check.require(heights.lowest_subcm <= heights.highest_subcm, "height_range_cm",
                "must give the lower height first");
}

}  // namespace

void check_map(const RuleChecker& check, const Scenario& scenario, const Map& map) {
  const RuleChecker inner = check.under("map");
  check_fields(inner, scenario, map);
  if (!check.passed()) return;
  check_grounds(check.under("ground"), scenario, map.grounds);
  check_tiles(inner, map);
  check_heights(inner, scenario, map.heights);
}

}  // namespace phalanx::sim
