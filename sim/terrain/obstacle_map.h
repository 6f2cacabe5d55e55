#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/math/box_tree.h"
#include "sim/math/placed_shape.h"
#include "sim/rules/scenario.h"

namespace phalanx::sim {

struct Obstacles;

// An obstacle that stands and is closed, or one convex piece of a polygon or a line.
struct Barrier {
  ObstacleId id{};
  PlacedShape shape;
  std::int32_t layers = 0;
  std::int32_t height_subcm = 0;
  bool blocks_missiles = false;
  bool blocks_sight = false;
};

// The closed obstacles at one moment, indexed. It never changes, so any thread may keep it.
class ObstacleMap {
 public:
  // An obstacle never moves, so an earlier map of the battle saves cutting its polygons up again.
  ObstacleMap(const Scenario& scenario, const Obstacles& obstacles,
              const ObstacleMap* earlier = nullptr);

  bool empty() const { return barriers_.empty(); }
  // In rising order of id.
  std::span<const Barrier> barriers() const { return barriers_; }
  const Barrier* find(ObstacleId id) const;
  std::span<const Barrier> pieces(ObstacleId id) const;

  bool blocks_sight(Vec2 from, Vec2 to) const;
  // Whether a disc on these layers would touch a barrier on its way.
  bool blocks_walk(Vec2 from, Vec2 to, std::int32_t radius_subcm, std::int32_t layers) const;

  // Whether a disc on its way meets a barrier that `counts` accepts.
  template <class Counts>
  bool any_meets(Vec2 from, Vec2 to, std::int32_t radius_subcm, const Counts& counts) const {
    bool met = false;
    for_each_along(from, to, radius_subcm, [&](const Barrier& barrier) {
      met = met || (counts(barrier) && barrier.shape.meets(from, to, radius_subcm));
    });
    return met;
  }

  // How far that disc gets before the first such barrier.
  template <class Counts>
  Vec2 last_clear_point(Vec2 from, Vec2 to, std::int32_t radius_subcm, const Counts& counts) const {
    Vec2 reached = to;
    for_each_along(from, to, radius_subcm, [&](const Barrier& barrier) {
      if (!counts(barrier)) return;
      const Vec2 stop = barrier.shape.last_clear_point(from, to, radius_subcm).value_or(to);
      if (length_squared(stop - from) < length_squared(reached - from)) reached = stop;
    });
    return reached;
  }

  // These visit at least the barriers that meet the area or the way, in no useful order.
  template <class Visit>
  void for_each_near(const Rect& area, const Visit& visit) const {
    tree_.for_each_overlapping(area, [&](std::uint32_t index) { visit(barriers_[index]); });
  }
  template <class Visit>
  void for_each_along(Vec2 from, Vec2 to, std::int32_t radius_subcm, const Visit& visit) const {
    tree_.for_each_along(from, to, radius_subcm,
                         [&](std::uint32_t index) { visit(barriers_[index]); });
  }

 private:
  std::vector<Barrier> barriers_;
  BoxTree tree_;
};

}  // namespace phalanx::sim
