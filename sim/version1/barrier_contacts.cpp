#include "sim/version1/barrier_contacts.h"

#include <algorithm>

namespace phalanx::sim::version1 {
namespace {

// Covers rounding in the distances to a slanted face.
constexpr std::int32_t kSlackSubcm = 32;

// One body among the barriers in its reach, which are in order of id.
class BodyAmongBarriers {
 public:
  BodyAmongBarriers(const UnitType& type, Vec2 half_shaft, std::span<const Barrier* const> barriers)
      : type_(type), half_shaft_(half_shaft), barriers_(barriers) {}

  // Where a step from `from` toward `to` may end, within `box`.
  Vec2 end_of_step(Vec2 from, Vec2 to, const Rect& box, const ObstacleMap& map) const {
    for (const Barrier* barrier : barriers_) {
      if (barrier->shape.contains(from)) return box.nearest_to(step_out(from, *barrier, map));
      to = barrier->shape.last_clear_point(from, to, 0).value_or(to);
    }
    to = box.nearest_to(pushed_out(to));

    // One barrier may have pushed it into, or through, another.
    const std::int32_t depth = deepest_at(to);
    const std::int32_t tolerance = std::max(8, type_.radius_subcm / 64);
    if (depth > tolerance && depth > deepest_at(from)) return from;
    const bool crosses = std::ranges::any_of(
        barriers_, [&](const Barrier* barrier) { return barrier->shape.meets(from, to, 0); });
    return crosses ? from : to;
  }

 private:
  // A capsule counts as a row of discs, at most half a radius apart.
  SurfaceOffset nearest_surface(const Barrier& barrier, Vec2 centre) const {
    SurfaceOffset nearest = barrier.shape.offset_of(centre);
    const std::int32_t discs =
        (2 * type_.half_length_subcm + type_.radius_subcm - 1) / type_.radius_subcm;
    for (const Vec2 half : {half_shaft_, -half_shaft_}) {
      for (std::int32_t disc = 1; disc <= discs; ++disc) {
        const SurfaceOffset offset = barrier.shape.offset_of(centre + scale(half, disc, discs));
        if (offset.distance_subcm < nearest.distance_subcm) nearest = offset;
      }
    }
    return nearest;
  }

  std::int32_t deepest_at(Vec2 centre) const {
    std::int32_t depth = 0;
    for (const Barrier* barrier : barriers_) {
      depth =
          std::max(depth, type_.radius_subcm - nearest_surface(*barrier, centre).distance_subcm);
    }
    return depth;
  }

  Vec2 pushed_out(Vec2 centre) const {
    const int rounds = barriers_.size() == 1 ? 1 : 3;
    for (int round = 0; round < rounds; ++round) {
      for (const Barrier* barrier : barriers_) {
        const SurfaceOffset surface = nearest_surface(*barrier, centre);
        const std::int32_t depth = type_.radius_subcm - surface.distance_subcm;
        if (depth > 0)
          centre = centre + along(surface.outward, std::min(depth, 2 * type_.radius_subcm));
      }
    }
    return centre;
  }

  // For a body that an obstacle closed or was placed on. The nearest face may adjoin another
  // obstacle, so this looks around for open ground.
  Vec2 step_out(Vec2 centre, const Barrier& barrier, const ObstacleMap& map) const {
    const SurfaceOffset surface = barrier.shape.offset_of(centre);
    std::int32_t distance = type_.radius_subcm - surface.distance_subcm;
    for (; distance < bounds::kExtentSubcm.max; distance += distance / 4) {
      for (const std::int32_t eighths : {0, 4, 2, 6, 1, 7, 3, 5}) {
        const Vec2 heading = rotate(surface.outward, direction_at(eighths * kFullTurnQ16 / 8));
        const Vec2 place = bounds::kWorld.nearest_to(centre + along(heading, distance));
        if (!map.blocks_walk(place, place, type_.radius_subcm / 2, type_.layers)) {
          return centre + along(heading, type_.radius_subcm / 8);
        }
      }
    }
    return centre + along(surface.outward, type_.radius_subcm / 8);
  }

  const UnitType& type_;
  Vec2 half_shaft_;
  std::span<const Barrier* const> barriers_;
};

}  // namespace

void BarrierContacts::find(const BodyChunk& chunk, const Bodies& bodies, const Scenario& scenario,
                           const Units& units, const ObstacleMap& map) {
  near_bodies_.clear();
  barriers_.clear();
  if (map.empty()) return;
  for (const BodyGroup& group : chunk.groups) {
    const UnitType& type = scenario.types[group.kind];
    if (type.immovable) continue;
    // The group's search covers each body's, so what a body finds cannot depend on its group.
    const std::int32_t slack = kSlackSubcm + (type.bound_subcm() >> 12);
    const std::int32_t reach = type.bound_subcm() + slack;
    near_group_.clear();
    map.for_each_near(group.reach.grown(slack),
                      [&](const Barrier& barrier) { near_group_.push_back(&barrier); });
    if (near_group_.empty()) continue;
    std::ranges::sort(near_group_, {}, &Barrier::id);

    for (std::uint32_t body = group.bodies.first; body < group.bodies.last(); ++body) {
      const Rect box = bodies.box(body);
      const Vec2 half_size = scale(box.max - box.min, 1, 2);
      const Vec2 centre = box.min + half_size;
      const auto first = static_cast<std::uint32_t>(barriers_.size());
      for (const Barrier* barrier : near_group_) {
        if ((barrier->layers & type.layers) != 0 &&
            barrier->shape.bounds().overlaps(box.grown(reach)) &&
            barrier->shape.meets(centre, centre, reach + length(half_size))) {
          barriers_.push_back(barrier);
        }
      }
      const auto count = static_cast<std::uint32_t>(barriers_.size() - first);
      if (count == 0) continue;
      near_bodies_.push_back(
          {body, &type, half_shaft(type, units.facing[bodies.slot[body]]), first, count});
    }
  }
}

bool BarrierContacts::resolve(const BodyChunk& chunk, const ObstacleMap& map, Bodies& bodies,
                              Vec2* steps) {
  bool moved = false;
  for (const NearBody& entry : near_bodies_) {
    const BodyAmongBarriers body(
        *entry.type, entry.half_shaft,
        std::span(barriers_).subspan(entry.first_barrier, entry.barrier_count));
    const Rect box = bodies.box(entry.body);
    Vec2& position = bodies.position[entry.body];
    Vec2& step = steps[entry.body - chunk.bodies.first];
    const Vec2 from = position - step;
    position = body.end_of_step(from, position, box, map);
    step = position - from;
    bodies.next_predicted[entry.body] = box.nearest_to(position + step);
    moved = moved || step != Vec2{};
  }
  return moved;
}

}  // namespace phalanx::sim::version1
