#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/math/vec2.h"
#include "sim/rules/ids.h"

namespace phalanx::capi {

// A k-d tree of some units, for finding the few that are nearest to a point however far they are.
class NearestIndex {
 public:
  struct Neighbour {
    std::int64_t distance_squared = 0;
    sim::Slot unit{};
  };

  void clear() { points_.clear(); }
  void add(sim::Slot unit, sim::Vec2 position) { points_.push_back({position, unit}); }
  void build();

  // Fills the start of `nearest` and gives that part: the nearest first, and of equals the lowest
  // slot. `left_out` is never among them.
  std::span<const Neighbour> find(sim::Vec2 point, sim::Slot left_out,
                                  std::span<Neighbour> nearest) const;

 private:
  struct Point {
    sim::Vec2 position;
    sim::Slot unit{};
  };
  struct Search;

  // Node N has the children 2N and 2N + 1, each with a half of its points. The root is 1.
  void build(std::size_t node, std::span<Point> points);
  void visit(std::size_t node, std::span<const Point> points, Search& search) const;

  std::vector<Point> points_;
  std::vector<sim::Rect> boxes_;  // by node
};

}  // namespace phalanx::capi
