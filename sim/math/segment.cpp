#include "sim/math/segment.h"

#include <bit>

#include "sim/math/fixed.h"

namespace phalanx::sim {
namespace {

bool ends_on_opposite_sides(const Segment& line, const Segment& segment) {
  const Vec2 heading = line.to - line.from;
  const std::int64_t from_side = cross(heading, segment.from - line.from);
  const std::int64_t to_side = cross(heading, segment.to - line.from);
  return (from_side < 0 && to_side > 0) || (from_side > 0 && to_side < 0);
}

Vec2 shorter(Vec2 a, Vec2 b) { return length_squared(b) < length_squared(a) ? b : a; }

}  // namespace

Vec2 nearest_point(const Segment& segment, Vec2 point) {
  const Vec2 heading = segment.to - segment.from;
  const std::int64_t covered = dot(point - segment.from, heading);
  const std::int64_t whole = length_squared(heading);
  if (covered <= 0) return segment.from;
  if (covered >= whole) return segment.to;
  // Only the ratio matters, and it must fit beside a 31-bit coordinate.
  const int excess_bits =
      std::max(0, static_cast<int>(std::bit_width(static_cast<std::uint64_t>(whole))) - 31);
  return segment.from + scale(heading, covered >> excess_bits, whole >> excess_bits);
}

Vec2 offset_between(const Segment& a, const Segment& b) {
  if (a.from == a.to) return a.from - nearest_point(b, a.from);
  if (b.from == b.to) return nearest_point(a, b.from) - b.from;
  if (ends_on_opposite_sides(a, b) && ends_on_opposite_sides(b, a)) return {};
  return shorter(shorter(a.from - nearest_point(b, a.from), a.to - nearest_point(b, a.to)),
                 shorter(nearest_point(a, b.from) - b.from, nearest_point(a, b.to) - b.to));
}

}  // namespace phalanx::sim
