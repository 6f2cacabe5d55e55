#include "server/render/styles/footprints.h"

#include <algorithm>
#include <cmath>

#include "server/render/styles/lengths.h"

namespace phalanx::render {
namespace {

using frames::Footprint;
using frames::Point;

constexpr std::size_t kMaxStrips = 32;

bool has_outline(const sim::Shape& shape) {
  return shape.kind == sim::ShapeKind::kPolygon || shape.kind == sim::ShapeKind::kLine;
}

// How far the shape goes beyond its points.
std::int32_t margin_subcm(const sim::Shape& shape) {
  return shape.kind == sim::ShapeKind::kLine ? shape.radius_subcm : 0;
}

sim::Vec2 half_size_of(const sim::Shape& shape) {
  if (shape.kind == sim::ShapeKind::kCircle) return {shape.radius_subcm, shape.radius_subcm};
  if (shape.kind == sim::ShapeKind::kBox) return shape.half_size_subcm;
  sim::Vec2 half;
  for (const sim::Vec2 point : shape.points_subcm) {
    half = {std::max(half.x, std::abs(point.x)), std::max(half.y, std::abs(point.y))};
  }
  return half + sim::Vec2{margin_subcm(shape), margin_subcm(shape)};
}

Point in_world(Point local, const Footprint& frame) {
  const float cos = std::cos(frame.angle_rad);
  const float sin = std::sin(frame.angle_rad);
  return {frame.x_cm + cos * local.x - sin * local.y, frame.y_cm + sin * local.x + cos * local.y};
}

// A box for each stretch. With too few boxes, bends are passed over.
std::vector<Footprint> boxes_along(const std::vector<Point>& bends, float half_width_cm,
                                   std::size_t max_boxes) {
  std::vector<Footprint> boxes;
  const std::size_t stretches = bends.size() - 1;
  const std::size_t count = std::min(stretches, max_boxes);
  for (std::size_t box = 0; box < count; ++box) {
    const Point from = bends[box * stretches / count];
    const Point to = bends[(box + 1) * stretches / count];
    boxes.push_back({.x_cm = (from.x + to.x) / 2,
                     .y_cm = (from.y + to.y) / 2,
                     .half_x_cm = std::hypot(to.x - from.x, to.y - from.y) / 2 + half_width_cm,
                     .half_y_cm = half_width_cm,
                     .angle_rad = std::atan2(to.y - from.y, to.x - from.x)});
  }
  return boxes;
}

// Each strip along x is filled wherever its middle line is inside the polygon.
std::vector<Footprint> strips_across(const std::vector<Point>& corners, std::size_t strips) {
  const auto [lowest, highest] = std::ranges::minmax(corners, {}, &Point::y);
  const float half_y_cm = (highest.y - lowest.y) / static_cast<float>(2 * strips);
  std::vector<Footprint> boxes;
  for (std::size_t strip = 0; strip < strips; ++strip) {
    const float y = lowest.y + static_cast<float>(2 * strip + 1) * half_y_cm;
    std::vector<float> crossings;
    Point from = corners.back();
    for (const Point to : corners) {
      if ((from.y < y) != (to.y < y)) {
        crossings.push_back(std::lerp(from.x, to.x, (y - from.y) / (to.y - from.y)));
      }
      from = to;
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      boxes.push_back({.x_cm = (crossings[i] + crossings[i + 1]) / 2,
                       .y_cm = y,
                       .half_x_cm = (crossings[i + 1] - crossings[i]) / 2,
                       .half_y_cm = half_y_cm});
    }
  }
  return boxes;
}

std::vector<Footprint> boxes_inside(const std::vector<Point>& corners, std::size_t max_boxes) {
  for (std::size_t strips = std::min(kMaxStrips, max_boxes); strips > 0; strips /= 2) {
    std::vector<Footprint> boxes = strips_across(corners, strips);
    if (boxes.size() <= max_boxes) return boxes;
  }
  return {};
}

}  // namespace

Footprint footprint_of(const sim::Shape& shape) {
  const sim::Vec2 half = half_size_of(shape);
  return {.x_cm = to_cm(shape.at_subcm.x),
          .y_cm = to_cm(shape.at_subcm.y),
          .half_x_cm = to_cm(half.x),
          .half_y_cm = to_cm(half.y),
          .angle_rad = static_cast<float>(shape.angle_q16 * kTurnRad / sim::kFullTurnQ16),
          .circle = shape.kind == sim::ShapeKind::kCircle};
}

std::vector<Point> outline_of(const sim::Shape& shape) {
  std::vector<Point> outline;
  if (!has_outline(shape)) return outline;
  outline.reserve(shape.points_subcm.size());
  for (const sim::Vec2 point : shape.points_subcm) {
    outline.push_back({to_cm(point.x), to_cm(point.y)});
  }
  return outline;
}

std::vector<Footprint> boxes_covering(const sim::Shape& shape, std::size_t max_boxes) {
  const Footprint whole = footprint_of(shape);
  const std::vector<Point> outline = outline_of(shape);
  if (outline.empty()) return {whole};
  std::vector<Footprint> boxes = shape.kind == sim::ShapeKind::kLine
                                     ? boxes_along(outline, to_cm(shape.radius_subcm), max_boxes)
                                     : boxes_inside(outline, max_boxes);
  if (boxes.empty()) return {whole};
  for (Footprint& box : boxes) {
    const Point centre = in_world({box.x_cm, box.y_cm}, whole);
    box.x_cm = centre.x;
    box.y_cm = centre.y;
    box.angle_rad += whole.angle_rad;
  }
  return boxes;
}

frames::Area area_around(const sim::Shape& shape) {
  const Footprint print = footprint_of(shape);
  std::vector<Point> points = outline_of(shape);
  double margin_cm = precise_cm(margin_subcm(shape));
  if (print.circle) {
    points = {Point{}};
    margin_cm = print.half_x_cm;
  } else if (points.empty()) {
    const float x = print.half_x_cm;
    const float y = print.half_y_cm;
    points = {{x, y}, {-x, y}, {-x, -y}, {x, -y}};
  }
  for (Point& point : points) point = in_world(point, print);
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(points, {}, &Point::y);
  return {left.x - margin_cm, bottom.y - margin_cm, right.x + margin_cm, top.y + margin_cm};
}

std::int32_t reach_subcm(const sim::Shape& shape) {
  return shape.kind == sim::ShapeKind::kCircle ? shape.radius_subcm
                                               : sim::length(half_size_of(shape)) + 1;
}

}  // namespace phalanx::render
