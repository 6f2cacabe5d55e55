#include <algorithm>
#include <span>

#include "sim/math/segment.h"
#include "sim/rules/fields/battlefield_fields.h"
#include "sim/rules/fields/checks.h"

namespace phalanx::sim {
namespace {

// 1 if the point is to the left of the edge's line, -1 if to its right, and 0 if on it.
int side_of_edge(const Segment& edge, Vec2 point) {
  const std::int64_t area = cross(edge.to - edge.from, point - edge.from);
  return static_cast<int>(area > 0) - static_cast<int>(area < 0);
}

// Whether they share any point. For edges on one line, the overlap of their boxes decides.
bool edges_meet(const Segment& a, const Segment& b) {
  return Rect::spanning(a.from, a.to).overlaps(Rect::spanning(b.from, b.to)) &&
         side_of_edge(a, b.from) * side_of_edge(a, b.to) <= 0 &&
         side_of_edge(b, a.from) * side_of_edge(b, a.to) <= 0;
}

// With four corners or more, an edge that folds back on its neighbour meets a further one too, and
// a triangle that does so is flat. So neighbours need no test.
void check_edges_apart(const RuleChecker& check, std::span<const Vec2> corners) {
  const std::size_t count = corners.size();
  const auto edge = [&](std::size_t from) {
    return Segment{corners[from], corners[from + 1 < count ? from + 1 : 0]};
  };
  for (std::size_t first = 0; first < count; ++first) {
    const std::size_t end = first == 0 ? count - 1 : count;
    for (std::size_t second = first + 2; second < end; ++second) {
      if (!edges_meet(edge(first), edge(second))) continue;
      return check.require(false, "points_cm",
                           "the edges that start at points " + std::to_string(first) + " and " +
                               std::to_string(second) + " (counting from 0) cross or touch");
    }
  }
}

void check_polygon(const RuleChecker& check, std::span<const Vec2> corners) {
  if (corners.size() > 1 && corners.front() == corners.back()) {
    corners = corners.first(corners.size() - 1);
  }
  check.require(corners.size() >= 3, "points_cm", "a polygon needs 3 corners or more");
  if (!check.passed()) return;
  const auto is_off_first_edge = [&](Vec2 corner) {
    return side_of_edge({corners[0], corners[1]}, corner) != 0;
  };
  check.require(std::ranges::any_of(corners, is_off_first_edge), "points_cm",
                "the corners lie on one line, so the polygon has no area");
  if (check.passed()) check_edges_apart(check, corners);
}

}  // namespace

void check_shape(const RuleChecker& check, const Scenario& scenario, const Shape& shape) {
  check.known(shape.kind, "shape");
  if (!check.passed()) return;
  const fields::Terms& terms = fields::kShapeTerms[raw(shape.kind)];
  const std::vector<Vec2>& points = shape.points_subcm;
  if (!terms.takes(fields::shape_term::kPoints)) {
    check_fields(check, scenario, shape, ~(terms.needed | terms.optional));
    return check.require(points.empty(), "points_cm", "only a polygon or a line has points");
  }
  check.has_version(scenario, 2, "shape", '"' + std::string(name_of(shape.kind)) + "\" ");
  check_fields(check, scenario, shape, ~(terms.needed | terms.optional));
  check.require(std::ranges::adjacent_find(points) == points.end(), "points_cm",
                "has the same point twice in a row");
  if (!check.passed()) return;
  if (shape.kind == ShapeKind::kPolygon) return check_polygon(check, points);
  check.require(points.size() >= 2, "points_cm", "a line needs 2 different points or more");
}

}  // namespace phalanx::sim
