#include "client/capi/simulation/learning/nearest_index.h"

#include <algorithm>
#include <limits>

namespace phalanx::capi {
namespace {

constexpr std::size_t kMaxLeafPoints = 12;

}  // namespace

struct NearestIndex::Search {
  sim::Vec2 point;
  sim::Slot left_out;
  std::span<Neighbour> nearest;
  std::size_t found = 0;
  // No point beyond this can be among the nearest.
  std::int64_t bound_squared = std::numeric_limits<std::int64_t>::max();

  std::int64_t gap_squared(const sim::Rect& box) const {
    return length_squared(box.nearest_to(point) - point);
  }

  void offer(const Point& candidate) {
    const std::int64_t distance_squared = length_squared(candidate.position - point);
    if (distance_squared > bound_squared || candidate.unit == left_out) return;
    const auto comes_before = [&](const Neighbour& other) {
      return distance_squared < other.distance_squared ||
             (distance_squared == other.distance_squared && candidate.unit < other.unit);
    };
    if (found < nearest.size()) {
      ++found;
    } else if (!comes_before(nearest.back())) {
      return;
    }
    std::size_t place = found - 1;
    for (; place > 0 && comes_before(nearest[place - 1]); --place) {
      nearest[place] = nearest[place - 1];
    }
    nearest[place] = {distance_squared, candidate.unit};
    if (found == nearest.size()) bound_squared = nearest.back().distance_squared;
  }
};

void NearestIndex::build() {
  if (!points_.empty()) build(1, points_);
}

void NearestIndex::build(std::size_t node, std::span<Point> points) {
  sim::Rect box = sim::Rect::around(points.front().position, 0);
  for (const Point& point : points) box = box.joined({point.position, point.position});
  if (boxes_.size() <= node) boxes_.resize(node + 1);
  boxes_[node] = box;
  if (points.size() <= kMaxLeafPoints) return;

  const auto axis = box.max.x - box.min.x > box.max.y - box.min.y ? &sim::Vec2::x : &sim::Vec2::y;
  const std::size_t half = points.size() / 2;
  std::nth_element(
      points.begin(), points.begin() + static_cast<std::ptrdiff_t>(half), points.end(),
      [axis](const Point& a, const Point& b) { return a.position.*axis < b.position.*axis; });
  build(2 * node, points.first(half));
  build(2 * node + 1, points.subspan(half));
}

void NearestIndex::visit(std::size_t node, std::span<const Point> points, Search& search) const {
  if (points.size() <= kMaxLeafPoints) {
    for (const Point& point : points) search.offer(point);
    return;
  }
  struct Child {
    std::size_t node;
    std::span<const Point> points;
    std::int64_t gap_squared;
  };
  const std::size_t half = points.size() / 2;
  Child nearer{2 * node, points.first(half), search.gap_squared(boxes_[2 * node])};
  Child further{2 * node + 1, points.subspan(half), search.gap_squared(boxes_[2 * node + 1])};
  if (further.gap_squared < nearer.gap_squared) std::swap(nearer, further);
  if (nearer.gap_squared <= search.bound_squared) visit(nearer.node, nearer.points, search);
  if (further.gap_squared <= search.bound_squared) visit(further.node, further.points, search);
}

std::span<const NearestIndex::Neighbour> NearestIndex::find(sim::Vec2 point, sim::Slot left_out,
                                                            std::span<Neighbour> nearest) const {
  Search search{point, left_out, nearest};
  if (!nearest.empty()) visit(1, points_, search);
  return nearest.first(search.found);
}

}  // namespace phalanx::capi
