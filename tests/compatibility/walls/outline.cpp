#include "tests/compatibility/walls/outline.h"

#include <algorithm>
#include <limits>
#include <numbers>

namespace phalanx::compatibility {
namespace {

constexpr double kFullTurnRadians = 2 * std::numbers::pi;

double cross(Point a, Point b) { return a.real() * b.imag() - a.imag() * b.real(); }

double distance_to_edge(Point point, Point start, Point end) {
  const double share = start == end ? 0 : ((point - start) / (end - start)).real();
  return std::abs(point - start - (end - start) * std::clamp(share, 0.0, 1.0));
}

sim::Vec2 rounded(Point point) {
  return {static_cast<std::int32_t>(point.real()), static_cast<std::int32_t>(point.imag())};
}

Outline outline_through(std::vector<Point> corners, std::int32_t layers,
                        double rounding_subcm = 0) {
  sim::Rect box = sim::Rect::around(rounded(corners.front()), 0);
  for (const Point corner : corners) box = box.joined(sim::Rect::around(rounded(corner), 0));
  const auto margin_subcm = static_cast<std::int32_t>(rounding_subcm + 2 * kToleranceSubcm);
  return {std::move(corners), layers, rounding_subcm, false, box.grown(margin_subcm)};
}

std::vector<Point> strip(Point start, Point end, double half_width) {
  const Point side = std::polar(half_width, std::arg(end - start) + kFullTurnRadians / 4);
  return {start - side, end - side, end + side, start + side};
}

}  // namespace

Side Outline::side_of(Point point) const {
  if (!bounds_subcm.contains(rounded(point))) return encloses_field ? Side::kInside : Side::kClear;
  bool inside = encloses_field;
  double distance = std::numeric_limits<double>::max();
  Point start = corners.back();
  for (const Point end : corners) {
    const bool spans = (start.imag() > point.imag()) != (end.imag() > point.imag());
    if (spans && (cross(end - start, point - start) > 0) == (end.imag() > start.imag()))
      inside = !inside;
    distance = std::min(distance, distance_to_edge(point, start, end));
    start = end;
  }
  if (distance <= kToleranceSubcm + (inside ? 0 : rounding_subcm)) return Side::kAtTheFace;
  return inside ? Side::kInside : Side::kClear;
}

bool Outline::is_crossed_by(Point from, Point to) const {
  if (!bounds_subcm.overlaps(sim::Rect::spanning(rounded(from), rounded(to)))) return false;
  Point start = corners.back();
  for (const Point end : corners) {
    if ((cross(to - from, start - from) > 0) != (cross(to - from, end - from) > 0) &&
        (cross(end - start, from - start) > 0) != (cross(end - start, to - start) > 0)) {
      return true;
    }
    start = end;
  }
  return false;
}

std::vector<Outline> outlines_of(const sim::Shape& shape, std::int32_t layers) {
  const Point centre = point_at(shape.at_subcm);
  const Point turn = std::polar(1.0, kFullTurnRadians * shape.angle_q16 / sim::kFullTurnQ16);
  const double radius = shape.radius_subcm;
  std::vector<Point> points;
  for (const sim::Vec2 point : shape.points_subcm)
    points.push_back(centre + turn * point_at(point));

  std::vector<Outline> outlines;
  switch (shape.kind) {
    case sim::ShapeKind::kCircle: {
      constexpr int kCorners = 24;
      for (int corner = 0; corner < kCorners; ++corner) {
        points.push_back(centre + std::polar(radius, kFullTurnRadians * corner / kCorners));
      }
      return {outline_through(points, layers,
                              radius * (1 - std::cos(kFullTurnRadians / kCorners / 2)))};
    }
    case sim::ShapeKind::kBox: {
      const Point half_length = turn * (1.0 * shape.half_size_subcm.x);
      return {outline_through(
          strip(centre - half_length, centre + half_length, shape.half_size_subcm.y), layers)};
    }
    case sim::ShapeKind::kPolygon:
      return {outline_through(points, layers)};
    case sim::ShapeKind::kLine:
      for (std::size_t bend = 1; bend < points.size(); ++bend) {
        outlines.push_back(
            outline_through(strip(points[bend - 1], points[bend], radius), layers, radius));
      }
      break;
  }
  return outlines;
}

std::vector<Outline> outlines_of(const sim::Map& map) {
  const auto tiles = [&](sim::Vec2 first, sim::Vec2 end, std::int32_t layers) {
    std::vector<Point> corners;
    for (const sim::Vec2 tile : {first, {end.x, first.y}, end, {first.x, end.y}}) {
      corners.push_back(point_at(map.origin_subcm) +
                        point_at(tile) * (1.0 * sim::bounds::cm(map.tile_cm)));
    }
    return outline_through(corners, layers);
  };
  std::vector<Outline> outlines{tiles({}, {map.size_x, map.size_y}, sim::kAllLayers)};
  outlines.front().encloses_field = true;

  for (std::int32_t y = 0; y < map.size_y; ++y) {
    const auto blocked_at = [&](std::int32_t x) {
      return map.grounds[map.tiles[y * map.size_x + x]].blocked_layers;
    };
    for (std::int32_t first = 0, end = 0; first < map.size_x; first = end) {
      while (end < map.size_x && blocked_at(end) == blocked_at(first)) ++end;
      if (blocked_at(first) != 0)
        outlines.push_back(tiles({first, y}, {end, y + 1}, blocked_at(first)));
    }
  }
  return outlines;
}

}  // namespace phalanx::compatibility
