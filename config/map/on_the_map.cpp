#include "config/map/on_the_map.h"

#include <string>

#include "config/reader/diagnostic.h"
#include "config/reader/key_path.h"
#include "sim/rules/footprint.h"

namespace phalanx::config {
namespace {

std::string position_in_cm(sim::Vec2 point) {
  return "[" + std::to_string(point.x / sim::kSubcmPerCm) + ", " +
         std::to_string(point.y / sim::kSubcmPerCm) + "]";
}

}  // namespace

tl::expected<void, sim::RuleError> check_armies_on_the_map(const sim::Scenario& scenario) {
  if (!scenario.map) return {};
  const sim::Map& map = *scenario.map;
  const sim::Vec2 size{map.size_x * sim::bounds::cm(map.tile_cm),
                       map.size_y * sim::bounds::cm(map.tile_cm)};
  const sim::Rect ground{map.origin_subcm, map.origin_subcm + size};

  tl::expected<void, sim::RuleError> result;
  const auto check = [&](const char* list, std::size_t index, const sim::Regiment& regiment) {
    if (!result || ground.joined(sim::extent_of(regiment)) == ground) return;
    const std::string name = regiment.name.empty() ? "the regiment" : quoted_text(regiment.name);
    result = tl::unexpected(sim::RuleError{path_to_item(list, index) + ".at_cm",
                                           name + " is not all on the map, which runs from " +
                                               position_in_cm(ground.min) + " to " +
                                               position_in_cm(ground.max)});
  };
  for (std::size_t index = 0; index < scenario.regiments.size(); ++index) {
    check("regiments", index, scenario.regiments[index]);
  }
  for (std::size_t index = 0; index < scenario.spawners.size(); ++index) {
    check("spawners", index, scenario.spawners[index].wave);
  }
  return result;
}

}  // namespace phalanx::config
