#include <algorithm>
#include <array>
#include <set>

#include "config/reader/suggestion.h"
#include "config/scenario/field_reader.h"

namespace phalanx::config {
namespace {

namespace bounds = sim::bounds;

constexpr std::size_t kMaxLayers = bounds::kMaxLayers;

// In the order of sim::ShapeKind.
constexpr auto kKeysOfShapes = std::to_array<const char*>({
    "a circle has radius_cm instead",
    "a box has size_cm instead",
    "a polygon has points_cm instead",
    "a line has points_cm and thickness_cm instead",
});
static_assert(kKeysOfShapes.size() == sim::fields::kShapeTerms.size());

sim::ShapeKind read_shape_kind(const Value& table, const Draft& draft) {
  const Value name = table["shape"];
  if (const auto kind = FieldReader::read_choice<sim::ShapeKind>(name)) {
    if (sim::fields::kShapeTerms[sim::raw(*kind)].takes(sim::fields::shape_term::kPoints)) {
      has_rules_version(name, draft, 2, quoted_text(name_of(*kind)) + " ");
    }
    return *kind;
  }
  if (table["radius_cm"].present()) return sim::ShapeKind::kCircle;
  if (!table["points_cm"].present()) return sim::ShapeKind::kBox;
  return table["thickness_cm"].present() ? sim::ShapeKind::kLine : sim::ShapeKind::kPolygon;
}

// Editors close an outline by repeating its first point, and a double click repeats any.
void drop_repeated_points(sim::Shape& shape) {
  std::vector<sim::Vec2>& points = shape.points_subcm;
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (shape.kind == sim::ShapeKind::kPolygon && points.size() > 1 &&
      points.front() == points.back()) {
    points.pop_back();
  }
}

sim::Shape read_shape(const Value& table, const Draft& draft, bool needs_position) {
  sim::Shape shape{.kind = read_shape_kind(table, draft)};
  KindOfTable kind{sim::fields::kShapeTerms[sim::raw(shape.kind)],
                   kKeysOfShapes[sim::raw(shape.kind)]};
  if (!needs_position) {
    kind.terms.needed &= ~sim::fields::shape_term::kAt;
    kind.terms.optional |= sim::fields::shape_term::kAt;
  }
  read_fields(table, draft, shape, kind);
  drop_repeated_points(shape);
  return shape;
}

sim::Obstacle read_obstacle(const Value& table, const Draft& draft) {
  sim::Obstacle obstacle;
  read_fields(table, draft, obstacle);
  obstacle.shape = read_shape(table, draft, obstacle.present);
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

void read_terrain(const Value& root, Draft& draft) {
  for (const Value& table : root["terrain"].items(bounds::kMaxTerrainPatches)) {
    sim::TerrainPatch patch{.shape = read_shape(table, draft, true)};
    read_fields(table, draft, patch);
    if (patch.status && !table["cost"].present()) patch.cost_milli = sim::kMilli;
    draft.scenario.terrain.push_back(std::move(patch));
  }
}

void read_areas(const Value& root, Draft& draft) {
  if (!has_rules_version(root["areas"], draft, 2)) return;
  for (const Value& entry : root["areas"].entries(bounds::kMaxAreas)) {
    draft.scenario.areas.push_back(
        {read_entry_name(entry), read_area(entry).value_or(sim::Rect{})});
  }
}

std::optional<sim::Rect> read_area_or_its_name(const Value& value, const Draft& draft) {
  if (!value.is_text() || draft.scenario.rules_version < 2) return read_area(value);
  const std::vector<sim::NamedArea>& areas = draft.scenario.areas;
  const std::string name = read_name(value);
  const auto found = std::ranges::find(areas, name, &sim::NamedArea::name);
  if (found != areas.end()) return found->area_subcm;
  std::vector<std::string> names(areas.size());
  std::ranges::transform(areas, names.begin(), &sim::NamedArea::name);
  value.fail("no area has the name " + quoted_text(name) + suggestion_for(name, names));
  return std::nullopt;
}

}  // namespace phalanx::config
