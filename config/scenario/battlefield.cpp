#include <algorithm>
#include <bit>
#include <set>

#include "config/scenario/sections.h"

namespace phalanx::config {
namespace {

namespace bounds = sim::bounds;

constexpr std::size_t kMaxLayers = std::bit_width(static_cast<unsigned>(sim::kAllLayers));

sim::Shape read_shape(const Value& table, bool needs_position) {
  sim::Shape shape;
  const Value radius = table["radius_cm"];
  const Value size = table["size_cm"];
  const auto implied = radius.present() ? sim::ShapeKind::kCircle : sim::ShapeKind::kBox;
  shape.kind = read_id<sim::ShapeKind>(table["shape"], {"circle", "box"}).value_or(implied);
  shape.at_subcm = read_position(table["at_cm"].required_if(needs_position));
  shape.angle_q16 = read_angle_q16(table["angle_deg"]).value_or(0);

  if (shape.kind == sim::ShapeKind::kCircle) {
    if (size.present()) size.fail("a circle has radius_cm instead");
    shape.radius_subcm = read_quantity(radius.required(), kCm, bounds::kExtentSubcm, 1);
  } else {
    if (radius.present()) radius.fail("a box has size_cm instead");
    constexpr Scale kHalfOfCm{sim::kSubcmPerCm, 2};
    const std::vector<Value> extents = size.required().tuple(2);
    shape.half_size_subcm = {read_quantity(extents[0], kHalfOfCm, bounds::kExtentSubcm, 1),
                             read_quantity(extents[1], kHalfOfCm, bounds::kExtentSubcm, 1)};
  }
  return shape;
}

sim::Obstacle read_obstacle(const Value& table, const Draft& draft) {
  sim::Obstacle obstacle;
  obstacle.name = read_name(table["name"]);
  obstacle.present = table["present"].boolean().value_or(true);
  obstacle.shape = read_shape(table, obstacle.present);
  obstacle.layers = read_layers(table["layers"], draft, sim::kGroundLayer);
  obstacle.height_subcm = read_quantity(table["height_cm"], kCm, bounds::kHeightSubcm, 300);
  obstacle.blocks_missiles = table["blocks_missiles"].boolean().value_or(true);
  obstacle.blocks_sight = table["blocks_sight"].boolean().value_or(true);
  obstacle.open = table["open"].boolean().value_or(false);
  obstacle.health_milli = read_quantity(table["health"], kThousandths, bounds::kDamageMilli, 0);
  obstacle.owner = read_id<sim::TeamId>(table["owner"], draft.teams);
  obstacle.cost = read_whole(table["cost"], bounds::kCost).value_or(1);
  return obstacle;
}

}  // namespace

void read_layer_names(const Value& root, Draft& draft) {
  for (const Value& item : one_or_many(root["layers"], kMaxLayers)) {
    const std::string name = read_name(item);
    if (std::count(draft.layers.begin(), draft.layers.end(), name) > 0) continue;
    if (draft.layers.size() == kMaxLayers) {
      item.fail("more than " + std::to_string(kMaxLayers) + " layers, with ground and air");
    } else {
      draft.layers.push_back(name);
    }
  }
}

std::int32_t read_layers(const Value& names, const Draft& draft, std::int32_t fallback) {
  if (!names.present()) return fallback;
  std::int32_t layers = 0;
  for (const Value& name : one_or_many(names, kMaxLayers)) {
    if (const auto bit = name.choice(draft.layers)) layers |= 1 << *bit;
  }
  return layers;
}

std::vector<std::string> read_unique_names(const std::vector<Value>& tables) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const Value& table : tables) {
    const std::string& name = names.emplace_back(read_name(table["name"]));
    if (!name.empty() && !taken.insert(name).second) {
      table["name"].fail(quoted_text(name) + " is already taken");
    }
  }
  return names;
}

void read_obstacles(const Value& root, Draft& draft) {
  const std::vector<Value> tables = root["obstacles"].items(bounds::kMaxObstacles);
  draft.obstacles = read_unique_names(tables);
  for (const Value& table : tables) draft.scenario.obstacles.push_back(read_obstacle(table, draft));
}

std::optional<sim::ObstacleId> read_obstacle_id(const Value& name, const Draft& draft) {
  const auto index = name.choice(draft.obstacles);
  return index ? std::optional(static_cast<sim::ObstacleId>(*index + 1)) : std::nullopt;
}

void read_terrain(const Value& root, Draft& draft) {
  for (const Value& table : root["terrain"].items(bounds::kMaxTerrainPatches)) {
    draft.scenario.terrain.push_back({
        .name = read_name(table["name"]),
        .shape = read_shape(table, true),
        .layers = read_layers(table["layers"], draft, sim::kGroundLayer),
        .cost_milli = read_quantity(table["cost"], kThousandths, bounds::kTerrainCostMilli, 2),
    });
  }
}

}  // namespace phalanx::config
