#include "sim/physics/wall_contacts.h"

#include <algorithm>

#include "sim/physics/way_out.h"

namespace phalanx::sim {
namespace {

// Covers rounding in the distances to a slanted face.
constexpr std::int32_t slack_for(std::int32_t bound_subcm) {
  constexpr std::int32_t kLeastSubcm = 32;
  constexpr std::int32_t kBoundDivisor = 4'096;
  return kLeastSubcm + bound_subcm / kBoundDivisor;
}
std::int32_t slack_of(const UnitType& type) { return slack_for(type.bound_subcm()); }
constexpr std::int32_t kMostSlackSubcm =
    slack_for(bounds::kRadiusSubcm.max + bounds::kHalfLengthSubcm.max);

// And in their directions, as a part of the way along them.
constexpr std::int32_t kTiltDivisor = 64;

// In a corner, each wall pushes the body a little into the other.
constexpr int kPushRounds = 4;
// So that a body which fits a passage exactly is not pushed from both sides.
constexpr std::int32_t kRoundingSubcm = 2;
// It may end a step this part of its radius inside a wall, and no deeper unless it was already.
constexpr std::int32_t kToleranceDivisor = 64;
constexpr std::int32_t kLeastToleranceSubcm = 8;
// A body leaves a wall that closed on it by this part of its radius a substep.
constexpr std::int32_t kWayOutDivisor = 16;
constexpr std::int32_t kLongestWayOutStepSubcm = bounds::cm(16);

// Every wall is convex, so it lies behind the plane through its nearest point. No point of a shaft
// is nearer to it than this.
std::int32_t least_distance(const SurfaceOffset& of_centre, Vec2 half_shaft) {
  return of_centre.distance_subcm - std::abs(extent_along(half_shaft, of_centre.outward));
}

// A capsule counts as a row of discs, at most half a radius apart. The distance is convex along the
// row, so its slope tells on which side the nearest disc lies. Out of touch, a lower bound will do.
SurfaceOffset offset_of_body(const PlacedShape& wall, Vec2 centre, const SurfaceOffset& of_centre,
                             const UnitType& type, Vec2 half_shaft) {
  if (type.half_length_subcm == 0) return of_centre;
  const std::int32_t least = least_distance(of_centre, half_shaft);
  if (least > type.radius_subcm + slack_of(type)) return {least, of_centre.outward};

  const Vec2 to_end = dot(half_shaft, of_centre.outward) > 0 ? -half_shaft : half_shaft;
  const std::int32_t discs =
      (2 * type.half_length_subcm + type.radius_subcm - 1) / type.radius_subcm;
  SurfaceOffset nearest = of_centre;
  // The end comes first, since it is the nearest to any flat face.
  for (std::int32_t low = 1, high = discs, disc = discs; low <= high; disc = (low + high) / 2) {
    const SurfaceOffset offset = wall.offset_of(centre + scale(to_end, disc, discs));
    if (offset.distance_subcm < nearest.distance_subcm) nearest = offset;
    if (dot(to_end, offset.outward) <= 0) {
      low = disc + 1;
    } else {
      high = disc - 1;
    }
  }
  return nearest;
}

}  // namespace

WallContacts::WallContacts(const SolverParts& parts) : parts_(parts) {
  for (const UnitType& type : parts.scenario.types)
    (flies(type.layers) ? flying_layers_ : walking_layers_) |= type.layers;
}

bool WallContacts::may_tiles_block(const Rect& area) const {
  return parts_.tiles.may_block(area, walking_layers_) ||
         (flying_layers_ != 0 && parts_.tiles.may_block(area, flying_layers_));
}

// Most patches have no wall near, and in the others most cells have none. Each search covers the
// next, so what a body finds cannot depend on its patch.
void WallContacts::find(const BodyChunk& chunk, const Bodies& bodies, const Units& units,
                        const ObstacleMap& map) {
  near_bodies_.clear();
  walls_.clear();
  if (map.empty() && parts_.tiles.empty()) return;
  for (const Patch& patch : bodies.patches_of(chunk)) {
    const Rect reach = patch.cover.reach.grown(kMostSlackSubcm);
    std::optional<Rect> walled;
    if (may_tiles_block(reach)) {
      walled = reach;
    } else {
      map.for_each_near(reach, [&](const Barrier& barrier) {
        walled = walled.value_or(barrier.shape.bounds()).joined(barrier.shape.bounds());
      });
    }
    if (!walled) continue;
    const Rect searched{reach.nearest_to(walled->min), reach.nearest_to(walled->max)};
    bodies.for_each_cell_near(
        searched.grown(kMostSlackSubcm), patch, [&](Vec2 cell, BodyRange of_cell) {
          const Rect area = parts_.grid.area_of(cell);
          find_for_cell(area.grown(patch.cover.overhang_subcm + kMostSlackSubcm), of_cell, bodies,
                        units, map);
        });
  }
}

void WallContacts::find_for_cell(const Rect& area, BodyRange of_cell, const Bodies& bodies,
                                 const Units& units, const ObstacleMap& map) {
  near_cell_.clear();
  map.for_each_near(area, [&](const Barrier& barrier) { near_cell_.push_back(&barrier); });
  const bool near_tiles = may_tiles_block(area);
  if (near_cell_.empty() && !near_tiles) return;
  std::ranges::sort(near_cell_);
  for (std::uint32_t body = of_cell.first; body < of_cell.last(); ++body)
    add_body(body, near_tiles, bodies, units, map);
}

void WallContacts::add_body(std::uint32_t body, bool near_tiles, const Bodies& bodies,
                            const Units& units, const ObstacleMap& map) {
  const UnitType& type = parts_.scenario.types[type_of_kind(bodies.kind[body])];
  if (type.immovable) return;
  const Rect cover = bodies.cover(body).grown(slack_of(type));
  const Vec2 start = bodies.position[body];
  NearBody entry{.body = body,
                 .type = &type,
                 .first_wall = static_cast<std::uint32_t>(walls_.size()),
                 .gap_subcm = bounds::kAny.max};
  const auto consider = [&](const PlacedShape& wall) {
    entry.half_shaft = half_shaft(type, units.facing[bodies.slot[body]]);
    const SurfaceOffset of_centre = wall.offset_of(start);
    const Rect box = bodies.box(body);
    const Vec2 furthest_in{of_centre.outward.x > 0 ? box.min.x : box.max.x,
                           of_centre.outward.y > 0 ? box.min.y : box.max.y};
    const std::int32_t gain = extent_along(furthest_in - start, of_centre.outward);
    if (least_distance(of_centre, entry.half_shaft) + gain >
        type.radius_subcm + 2 * slack_of(type) - gain / kTiltDivisor)
      return;
    walls_.push_back(wall);
    const SurfaceOffset offset = offset_of_body(wall, start, of_centre, type, entry.half_shaft);
    entry.gap_subcm = std::min(entry.gap_subcm, offset.distance_subcm - type.radius_subcm);
    entry.outward = offset.outward;
  };
  for (const Barrier* barrier : near_cell_) {
    if ((barrier->layers & type.layers) != 0 && barrier->shape.bounds().overlaps(cover))
      consider(barrier->shape);
  }
  if (near_tiles) {
    parts_.tiles.for_each_blocked_run(cover, type.layers, [&](const Rect& run) {
      const Vec2 half_size = scale(run.max - run.min, 1, 2);
      consider(PlacedShape::box(run.min + half_size, half_size));
    });
  }
  entry.wall_count = static_cast<std::uint32_t>(walls_.size() - entry.first_wall);
  if (entry.wall_count == 0) return;

  if (entry.gap_subcm < -type.radius_subcm / 2 &&
      std::ranges::any_of(walls_of(entry),
                          [&](const PlacedShape& wall) { return wall.contains(start); })) {
    entry.way_out = along(way_out_of_walls(start, type, map, parts_.tiles),
                          std::min(type.radius_subcm / kWayOutDivisor, kLongestWayOutStepSubcm));
  }
  near_bodies_.push_back(entry);
}

SurfaceOffset WallContacts::nearest_surface(const NearBody& entry, Vec2 centre) const {
  SurfaceOffset nearest{bounds::kAny.max, {}};
  for (const PlacedShape& wall : walls_of(entry)) {
    const SurfaceOffset offset =
        offset_of_body(wall, centre, wall.offset_of(centre), *entry.type, entry.half_shaft);
    if (offset.distance_subcm < nearest.distance_subcm) nearest = offset;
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
  const std::int32_t tolerance = std::max(kLeastToleranceSubcm, radius / kToleranceDivisor);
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
  entry.outward = surface.outward;
  return to;
}

bool WallContacts::resolve(const BodyChunk& chunk, Bodies& bodies, Vec2* steps) {
  bool moved = false;
  for (NearBody& entry : near_bodies_) {
    Vec2& position = bodies.position[entry.body];
    Vec2& step = steps[entry.body - chunk.bodies.first];
    if (!entry.way_out) {
      const std::int32_t moved_subcm = std::abs(step.x) + std::abs(step.y);
      // A disc that passes or leaves its only wall comes no nearer to it.
      const std::int32_t most_lost =
          entry.wall_count == 1 && entry.type->half_length_subcm == 0
              ? std::max(0, moved_subcm / kTiltDivisor - extent_along(step, entry.outward))
              : moved_subcm;
      if (entry.gap_subcm - most_lost > slack_of(*entry.type)) {
        entry.gap_subcm -= most_lost;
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
      if (bodies.velocity[entry.body] == Vec2{} &&
          Rect::around(from, kStickingStepSubcm).contains(position))
        position = from;
    }
    step = position - from;
    bodies.next_predicted[entry.body] = box.nearest_to(position + step);
    moved = moved || step != Vec2{};
  }
  return moved;
}

}  // namespace phalanx::sim
