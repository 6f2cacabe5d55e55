#pragma once

#include <cstdint>
#include <vector>

#include "config/map/tiled/map.h"
#include "sim/rules/map.h"

namespace phalanx::config::tiled {

// An object, with what it takes its defaults from.
struct Object {
  Object(Map& map, const Layer& its_layer, Element its_element);

  // The object itself, or else its template if only that has the attribute.
  Element owner_of(const char* attribute) const;

  const Layer* layer;
  Element element;
  Element pattern;  // the object of its template, if it has one
  Tile tile;        // if it is drawn as one
};

enum class FigureKind : std::uint8_t { kPoint, kRectangle, kEllipse, kPolygon, kPolyline };

// Where an object lies on the battlefield.
struct Figure {
  FigureKind kind = FigureKind::kPoint;
  sim::Vec2 anchor_subcm;  // what it turns about
  double angle_deg = 0;    // from +x toward +y
  // From the anchor and before the turn. A rectangle or an ellipse has the corners of its box.
  std::vector<sim::Vec2> points_subcm;

  sim::Vec2 size_subcm() const;  // before the turn
  sim::Vec2 centre_subcm() const;
  sim::Rect bounds_subcm() const;
};

Figure figure_of(const Object& object, Map& map, const sim::Map& placement);

}  // namespace phalanx::config::tiled
