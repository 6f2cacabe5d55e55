#include "sim/game/placement.h"

#include <utility>

#include "sim/rules/footprint.h"
#include "sim/terrain/shapes.h"

namespace phalanx::sim {
namespace {

// So that walls can be laid end to end by hand.
constexpr std::int32_t kAllowedOverlapSubcm = bounds::cm(10);
constexpr std::int32_t kFinestSampleSubcm = bounds::cm(20);
constexpr std::int32_t kMostSamplesAcross = 64;

PlacedShape body_shape(const UnitType& type, Vec2 position, std::int32_t facing_q16) {
  return {position, {type.half_length_subcm, 0}, type.radius_subcm, facing_q16};
}

std::vector<PlacedShape> bodies_of(const Scenario& scenario, const PendingSpawn& block) {
  std::vector<PlacedShape> bodies;
  bodies.reserve(block.count);
  for (std::int32_t index = 0; index < block.count; ++index) {
    bodies.push_back(body_shape(scenario.type(block.regiment.type),
                                place_in_regiment(block.regiment, index),
                                block.regiment.facing_q16.value_or(0)));
  }
  return bodies;
}

Rect bounds_of(const std::vector<PlacedShape>& pieces) {
  Rect extent = pieces.front().bounds();
  for (const PlacedShape& piece : pieces) extent = extent.joined(piece.bounds());
  return extent;
}

// What stands in an area and cannot be pushed aside, with what to call each piece.
class Occupants {
 public:
  // Enemies count only if `against` names an alliance.
  Occupants(const GameParts& parts, const Rect& area, std::int32_t layers,
            std::optional<AllianceId> against)
      : tiles_(parts.landscape.terrain().tiles), layers_(layers) {
    add_obstacles(parts, area);
    add_units(parts, area, against);
    std::vector<Rect> boxes;
    boxes.reserve(pieces_.size());
    for (const auto& [shape, what] : pieces_) boxes.push_back(shape.bounds());
    tree_.build(boxes);
  }

  // The piece is filled with discs, each as large as fits at a point of a lattice or of its spine.
  std::optional<std::string_view> in_the_way_of(const PlacedShape& piece,
                                                std::int32_t step_subcm) const {
    std::optional<std::string_view> found = along_spine_of(piece);
    const Rect& box = piece.bounds();
    for (Vec2 point{0, box.min.y + step_subcm / 2}; !found && point.y < box.max.y;
         point.y += step_subcm) {
      for (point.x = box.min.x + step_subcm / 2; !found && point.x < box.max.x;
           point.x += step_subcm) {
        if (-piece.offset_of(point).distance_subcm > kAllowedOverlapSubcm) found = at(piece, point);
      }
    }
    return found;
  }

 private:
  // Open gates and the obstacles of this very tick are in no obstacle map.
  void add_obstacles(const GameParts& parts, const Rect& area) {
    const Obstacles& obstacles = parts.state.obstacles;
    for (const Slot obstacle : obstacles.slots()) {
      const Obstacle& pattern = parts.scenario.obstacles[obstacles.pattern[obstacle]];
      if ((pattern.layers & layers_) == 0 ||
          !area.grown(reach_subcm_of(pattern.shape)).contains(obstacles.position[obstacle])) {
        continue;
      }
      for (const PlacedShape& piece : pieces_of(shape_of(parts.scenario, obstacles, obstacle)))
        pieces_.emplace_back(piece, "an obstacle");
    }
  }

  static std::int32_t reach_subcm_of(const Shape& shape) {
    std::int32_t reach = length(shape.half_size_subcm);
    for (const Vec2 point : shape.points_subcm)
      reach = std::max(reach, std::abs(point.x) + std::abs(point.y));
    return reach + shape.radius_subcm;
  }

  void add_units(const GameParts& parts, const Rect& area, std::optional<AllianceId> against) {
    const Units& units = parts.state.units;
    parts.grid.for_each_unit_near(area, units, [&](Slot unit) {
      const UnitType& type = parts.type_of(unit);
      const bool counts = type.immovable || (against && parts.alliance_of(unit) != against);
      if (!counts || (type.layers & layers_) == 0) return;
      pieces_.emplace_back(body_shape(type, units.position[unit], angle_q16_of(units.facing[unit])),
                           type.immovable ? "a building" : "an enemy");
    });
    for (const PendingSpawn& block : parts.spawns.waiting()) {
      const UnitType& type = parts.scenario.type(block.regiment.type);
      if (!type.immovable || (type.layers & layers_) == 0 ||
          !extent_of(block.regiment).grown(type.bound_subcm()).overlaps(area)) {
        continue;
      }
      for (const PlacedShape& body : bodies_of(parts.scenario, block))
        pieces_.emplace_back(body, "a building");
    }
  }

  // A thin piece may lie between the rows of the lattice.
  std::optional<std::string_view> along_spine_of(const PlacedShape& piece) const {
    const auto [from, to] = piece.spine();
    const std::int32_t spine_subcm = length(to - from);
    const std::int32_t step_subcm =
        std::max(kFinestSampleSubcm, -piece.offset_of(piece.centre()).distance_subcm);
    std::optional<std::string_view> found = at(piece, piece.centre());
    for (std::int32_t done = step_subcm; !found && done < spine_subcm - kAllowedOverlapSubcm;
         done += step_subcm)
      found = at(piece, from + scale(to - from, done, spine_subcm));
    return found;
  }

  std::optional<std::string_view> at(const PlacedShape& piece, Vec2 point) const {
    const std::int32_t radius =
        std::max(1, -piece.offset_of(point).distance_subcm - kAllowedOverlapSubcm);
    if (tiles_.any_meets(point, point, radius, layers_, [](const Rect& /*tile*/) { return true; }))
      return "the ground";
    std::optional<std::string_view> found;
    // The least of the names, since the pieces come in no fixed order.
    tree_.for_each_overlapping(Rect::around(point, radius), [&](std::uint32_t index) {
      const auto& [shape, what] = pieces_[index];
      if (shape.offset_of(point).distance_subcm < radius)
        found = std::min(found.value_or(what), what);
    });
    return found;
  }

  const TileMap& tiles_;
  std::int32_t layers_;
  std::vector<std::pair<PlacedShape, std::string_view>> pieces_;
  BoxTree tree_;
};

std::optional<std::string_view> obstruction(const GameParts& parts,
                                            const std::vector<PlacedShape>& pieces,
                                            std::int32_t layers,
                                            std::optional<AllianceId> against) {
  if (pieces.empty()) return std::nullopt;
  const Rect extent = bounds_of(pieces);
  const Vec2 size = extent.max - extent.min;
  const std::int32_t step =
      std::max(kFinestSampleSubcm, std::max(size.x, size.y) / kMostSamplesAcross);
  const Occupants occupants(parts, extent, layers, against);
  for (const PlacedShape& piece : pieces) {
    if (const auto found = occupants.in_the_way_of(piece, step)) return found;
  }
  return std::nullopt;
}

}  // namespace

bool has_footing(const GameParts& parts, TypeId type, Vec2 point) {
  return !parts.landscape.terrain().tiles.any_meets(
      point, point, 1, parts.scenario.type(type).layers, [](const Rect& /*tile*/) { return true; });
}

Done check_footprint(const GameParts& parts, const TeamOrder& order) {
  const Scenario& scenario = parts.scenario;
  const AllianceId alliance = scenario.alliance_of(order.team);
  std::optional<std::string_view> found;
  if (order.order.kind == OrderKind::kPlaceObstacle) {
    const Obstacle& pattern = scenario.obstacles[raw(order.order.obstacle) - 1];
    Shape shape = pattern.shape;
    shape.at_subcm = order.order.to_subcm;
    shape.angle_q16 = order.order.facing_q16.value_or(shape.angle_q16);
    found = obstruction(parts, pieces_of(shape), pattern.layers, alliance);
  } else if (const UnitType& type = scenario.type(order.order.type); type.immovable) {
    const PendingSpawn block(regiment_for_spawn(scenario, order), order.order.count);
    found = obstruction(parts, bodies_of(scenario, block), type.layers, alliance);
  } else if (!has_footing(parts, order.order.type, order.order.to_subcm)) {
    found = "the ground";
  }
  if (!found) return {};
  return tl::unexpected("it has no room there: " + std::string(*found) + " is in the way");
}

std::optional<PendingSpawn> squad_beside(const GameParts& parts, TeamId team, TypeId type,
                                         std::int32_t count, Vec2 origin,
                                         std::int32_t distance_subcm, Vec2 toward) {
  constexpr std::array kEighthTurns{0, 1, 7, 2, 6, 3, 5, 4};
  constexpr std::int32_t kRings = 3;
  const UnitType& body = parts.scenario.type(type);
  const std::int32_t facing_q16 = toward == Vec2{} ? 0 : angle_q16_of(toward);
  Regiment block = regiment_for_spawn(
      parts.scenario, {team, {.facing_q16 = facing_q16, .type = type, .count = count}});
  // Squads that come out on the same spot must not lie exactly on each other.
  block.jitter_subcm = body.immovable ? 0 : body.radius_subcm / 4;
  const Vec2 half_size = extent_of(block).grown(body.bound_subcm()).max;
  const std::int32_t stride = length(half_size);
  const std::int32_t nearest = distance_subcm > 0 ? distance_subcm + stride : 0;

  // A spot that is free may yet be shut in between buildings.
  const auto leads_away = [&](Vec2 at, std::int32_t angle_q16) {
    const Vec2 middle =
        bounds::kWorld.nearest_to(at + along(direction_at(angle_q16), distance_subcm));
    const PlacedShape lane(middle, {distance_subcm, 0}, body.radius_subcm, angle_q16);
    return !obstruction(parts, {lane}, body.layers, std::nullopt);
  };
  std::optional<Vec2> spot;
  bool is_free = false;
  for (std::int32_t tried = 0; tried < kRings * std::ssize(kEighthTurns); ++tried) {
    const std::int32_t turn = kEighthTurns[tried % kEighthTurns.size()] * (kFullTurnQ16 / 8);
    const std::int32_t angle_q16 = (facing_q16 + turn) % kFullTurnQ16;
    const Vec2 at = origin + along(direction_at(angle_q16), nearest + tried / 8 * stride);
    if (!bounds::kWorld.contains(at - half_size) || !bounds::kWorld.contains(at + half_size))
      continue;
    if (!spot) spot = at;
    if (parts.landscape.obstacles().blocks_walk(origin, at, 0, body.layers) ||
        obstruction(parts, {PlacedShape::box(at, half_size)}, body.layers, std::nullopt))
      continue;
    const bool is_open = leads_away(at, angle_q16);
    if (!std::exchange(is_free, true) || is_open) spot = at;
    if (is_open) break;
  }
  if (!spot) return std::nullopt;
  block.at_subcm = *spot;
  PendingSpawn squad(std::move(block), count);
  if (!parts.spawns.has_room_for(squad)) return std::nullopt;
  return squad;
}

}  // namespace phalanx::sim
