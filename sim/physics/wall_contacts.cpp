#include "sim/physics/wall_contacts.h"

#include <algorithm>

#include "sim/physics/way_out.h"

namespace phalanx::sim {
namespace {

// Covers rounding in the distances to a slanted face.
std::int32_t slack_of(const UnitType& type) { return 32 + (type.bound_subcm() >> 12); }

// In a corner, each wall pushes the body a little into the other.
constexpr int kPushRounds = 4;
// So that a body which fits a passage exactly is not pushed from both sides.
constexpr std::int32_t kRoundingSubcm = 2;
// A body leaves a wall that closed on it by this part of its radius a substep.
constexpr std::int32_t kWayOutDivisor = 16;
constexpr std::int32_t kLongestWayOutStepSubcm = bounds::cm(16);

}  // namespace

void WallContacts::find(const BodyChunk& chunk, const Bodies& bodies, const Scenario& scenario,
                        const Units& units, const ObstacleMap& map) {
  near_bodies_.clear();
  walls_.clear();
  if (map.empty() && tiles_.empty()) return;
  for (const BodyGroup& group : chunk.groups) {
    const UnitType& type = scenario.types[type_of_kind(group.kind)];
    if (type.immovable) continue;
    // The group's search covers each body's, so what a body finds cannot depend on its group.
    const Rect area = group.reach.grown(slack_of(type));
    near_group_.clear();
    map.for_each_near(area, [&](const Barrier& barrier) {
      if ((barrier.layers & type.layers) != 0) near_group_.push_back(&barrier);
    });
    if (near_group_.empty() && !tiles_.may_block(area, type.layers)) continue;
    std::ranges::sort(near_group_);
    for (std::uint32_t body = group.bodies.first; body < group.bodies.last(); ++body)
      add_body({body, &type, half_shaft(type, units.facing[bodies.slot[body]])}, bodies, map);
  }
}

void WallContacts::add_body(NearBody entry, const Bodies& bodies, const ObstacleMap& map) {
  const UnitType& type = *entry.type;
  const Rect box = bodies.box(entry.body);
  const Vec2 start = bodies.position[entry.body];
  const std::int32_t reach = type.bound_subcm() + slack_of(type);
  const Vec2 furthest{std::max(box.max.x - start.x, start.x - box.min.x),
                      std::max(box.max.y - start.y, start.y - box.min.y)};
  entry.first_wall = static_cast<std::uint32_t>(walls_.size());
  for (const Barrier* barrier : near_group_) {
    if (barrier->shape.bounds().overlaps(box.grown(reach)) &&
        barrier->shape.meets(start, start, reach + length(furthest))) {
      walls_.push_back(barrier->shape);
    }
  }
  tiles_.for_each_blocked_run(box.grown(reach), type.layers, [&](const Rect& run) {
    const Vec2 half_size = scale(run.max - run.min, 1, 2);
    walls_.push_back(PlacedShape::box(run.min + half_size, half_size));
  });
  entry.wall_count = static_cast<std::uint32_t>(walls_.size() - entry.first_wall);
  if (entry.wall_count == 0) return;

  entry.gap_subcm = nearest_surface(entry, start).distance_subcm - type.radius_subcm;
  if (entry.gap_subcm < -type.radius_subcm / 2 &&
      std::ranges::any_of(walls_of(entry),
                          [&](const PlacedShape& wall) { return wall.contains(start); })) {
    entry.way_out = along(way_out_of_walls(start, type, map, tiles_),
                          std::min(type.radius_subcm / kWayOutDivisor, kLongestWayOutStepSubcm));
  }
  near_bodies_.push_back(entry);
}

// A capsule counts as a row of discs, at most half a radius apart.
SurfaceOffset WallContacts::nearest_surface(const NearBody& entry, Vec2 centre) const {
  const UnitType& type = *entry.type;
  const std::int32_t discs =
      (2 * type.half_length_subcm + type.radius_subcm - 1) / type.radius_subcm;
  SurfaceOffset nearest{bounds::kAny.max, {}};
  for (std::int32_t disc = -discs; disc <= discs; ++disc) {
    const Vec2 point = disc == 0 ? centre : centre + scale(entry.half_shaft, disc, discs);
    for (const PlacedShape& wall : walls_of(entry)) {
      const SurfaceOffset offset = wall.offset_of(point);
      if (offset.distance_subcm < nearest.distance_subcm) nearest = offset;
    }
  }
  return nearest;
}

Vec2 WallContacts::end_of_step(NearBody& entry, Vec2 from, Vec2 to, const Rect& box) const {
  const std::int32_t radius = entry.type->radius_subcm;
  // Nothing can be crossed in less than the distance from the centre to the nearest wall.
  const auto may_cross = [&](Vec2 end) {
    return length_squared(end - from) >=
           square(std::max(0, entry.gap_subcm + radius - slack_of(*entry.type)));
  };
  if (may_cross(to)) {
    for (const PlacedShape& wall : walls_of(entry))
      to = wall.last_clear_point(from, to, 0).value_or(to);
  }
  // The nearest wall first, so that a seam between two flush ones never catches the body.
  SurfaceOffset surface = nearest_surface(entry, to);
  const std::int32_t tolerance = std::max(8, radius / 64);
  const std::int32_t touching = radius - kRoundingSubcm;
  for (int round = 0; round < kPushRounds && surface.distance_subcm < touching; ++round) {
    const std::int32_t depth = std::min(touching - surface.distance_subcm, 2 * radius);
    to = box.nearest_to(to + along(surface.outward, depth));
    surface = nearest_surface(entry, to);
  }
  const std::int32_t gap = surface.distance_subcm - radius;
  if (gap < -tolerance && gap < entry.gap_subcm) return from;
  if (may_cross(to) && std::ranges::any_of(walls_of(entry), [&](const PlacedShape& wall) {
        return wall.meets(from, to, 0);
      })) {
    return from;
  }
  entry.gap_subcm = gap;
  return to;
}

bool WallContacts::resolve(const BodyChunk& chunk, const ObstacleMap& /*map*/, Bodies& bodies,
                           Vec2* steps) {
  bool moved = false;
  for (NearBody& entry : near_bodies_) {
    Vec2& position = bodies.position[entry.body];
    Vec2& step = steps[entry.body - chunk.bodies.first];
    if (!entry.way_out) {
      const std::int32_t most_moved = std::abs(step.x) + std::abs(step.y);
      if (entry.gap_subcm - most_moved > slack_of(*entry.type)) {
        entry.gap_subcm -= most_moved;
        continue;
      }
    }
    const Rect box = bodies.box(entry.body);
    const Vec2 from = position - step;
    if (entry.way_out) {
      // A step that the box cut short on one axis would turn aside, perhaps into another wall.
      position = box.contains(from + *entry.way_out) ? from + *entry.way_out : from;
    } else {
      position = end_of_step(entry, from, position, box);
    }
    step = position - from;
    bodies.next_predicted[entry.body] = box.nearest_to(position + step);
    moved = moved || step != Vec2{};
  }
  return moved;
}

}  // namespace phalanx::sim
