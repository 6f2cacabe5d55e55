#include "config/map/tiled/figure.h"

#include <cmath>
#include <string_view>

#include "config/reader/value.h"

namespace phalanx::config::tiled {
namespace {

sim::Rect box_around(const std::vector<sim::Vec2>& points) {
  sim::Rect box{points.front(), points.front()};
  for (const sim::Vec2 point : points) box = box.joined({point, point});
  return box;
}

// With the simulation's own sines, so that a file gives the same scenario everywhere.
sim::Vec2 on_the_field(const Figure& figure, sim::Vec2 point) {
  const std::int64_t angle_q16 = Scale{sim::kFullTurnQ16, 360}.apply(figure.angle_deg);
  const auto in_one_turn = static_cast<std::int32_t>(angle_q16 & (sim::kFullTurnQ16 - 1));
  return figure.anchor_subcm + sim::rotate(point, sim::direction_at(in_one_turn));
}

class FigureReader {
 public:
  FigureReader(const Object& object, Map& map, const sim::Map& placement)
      : object_(object), map_(map), placement_(placement) {}

  Figure read() {
    if (map_.tile_width_pixels != map_.tile_height_pixels) {
      refuse("objects need a map whose tiles are as wide as they are high");
    }
    Figure figure{.anchor_subcm = anchor(), .angle_deg = -std::fmod(number("rotation"), 360)};
    if (!shape("text").empty() || !shape("capsule").empty()) {
      refuse("draw it as a point, a rectangle, an ellipse, a polygon or a polyline");
    }
    if (!shape("polygon").empty() || !shape("polyline").empty()) {
      const bool closed = !shape("polygon").empty();
      figure.kind = closed ? FigureKind::kPolygon : FigureKind::kPolyline;
      figure.points_subcm = corners_of(shape(closed ? "polygon" : "polyline"));
    } else if (number("width") != 0 || number("height") != 0) {
      figure.kind = shape("ellipse").empty() ? FigureKind::kRectangle : FigureKind::kEllipse;
      figure.points_subcm = corners_of_box();
    }
    if (figure.points_subcm.empty()) figure.points_subcm.emplace_back();
    return figure;
  }

 private:
  void refuse(const std::string& cause) { map_.files.refuse(object_.element, cause); }

  double number(const char* attribute) {
    return map_.files.number(object_.owner_of(attribute), attribute);
  }

  Element shape(const char* name) const {
    const Element own = object_.element.child(name);
    return own.empty() ? object_.pattern.child(name) : own;
  }

  std::int32_t length_subcm(double pixels, std::int32_t from_subcm = 0) {
    const Scale scale{sim::bounds::cm(placement_.tile_cm), map_.tile_width_pixels};
    const std::int64_t subcm = from_subcm + scale.apply(pixels);
    if (sim::bounds::kPositionSubcm.contains(subcm)) return static_cast<std::int32_t>(subcm);
    refuse("it reaches past the edge of the world");
    return 0;
  }

  sim::Vec2 anchor() {
    const auto left =
        static_cast<double>(std::int64_t{map_.bounds.first_x} * map_.tile_width_pixels);
    const auto bottom = static_cast<double>(std::int64_t{map_.bounds.first_y + map_.bounds.size_y} *
                                            map_.tile_width_pixels);
    const double x = number("x") + object_.layer->offset_x_pixels;
    const double y = number("y") + object_.layer->offset_y_pixels;
    return {length_subcm(x - left, placement_.origin_subcm.x),
            length_subcm(bottom - y, placement_.origin_subcm.y)};
  }

  std::vector<sim::Vec2> corners_of(Element outline) {
    const auto numbers = numbers_in(outline.attribute("points").value());
    if (!numbers || numbers->empty() || numbers->size() % 2 != 0) {
      refuse("its points are damaged");
      return {};
    }
    std::vector<sim::Vec2> corners;
    for (std::size_t index = 0; index < numbers->size(); index += 2) {
      corners.push_back({length_subcm((*numbers)[index]), -length_subcm((*numbers)[index + 1])});
    }
    return corners;
  }

  // A shape hangs from its top left corner. A tile stands on its bottom left one, unless its
  // tileset says otherwise.
  std::vector<sim::Vec2> corners_of_box() {
    const sim::Vec2 size{length_subcm(number("width")), length_subcm(number("height"))};
    std::string_view anchor = object_.tile.tileset.attribute("objectalignment").value();
    if (anchor.empty() || anchor == "unspecified") {
      anchor = object_.tile.tileset.empty() ? "topleft" : "bottomleft";
    }
    const auto before = [](std::int32_t length, bool at_start, bool at_end) {
      return at_start ? 0 : length / (at_end ? 1 : 2);
    };
    const sim::Vec2 low{-before(size.x, anchor.ends_with("left"), anchor.ends_with("right")),
                        -before(size.y, anchor.starts_with("bottom"), anchor.starts_with("top"))};
    return {low, low + sim::Vec2{size.x, 0}, low + size, low + sim::Vec2{0, size.y}};
  }

  const Object& object_;
  Map& map_;
  const sim::Map& placement_;
};

}  // namespace

Object::Object(Map& map, const Layer& its_layer, Element its_element)
    : layer(&its_layer), element(its_element) {
  if (!element.attribute("template").empty()) {
    pattern = map.files.open_named_by(element, "template", "template").child("object");
  }
  const Element drawn = owner_of("gid");
  if (const Gid gid = without_flips(map.files.tile_number(drawn, "gid"))) {
    tile = map.tilesets.find(drawn, gid);
  }
}

Element Object::owner_of(const char* attribute) const {
  return element.attribute(attribute).empty() && !pattern.empty() ? pattern : element;
}

sim::Vec2 Figure::size_subcm() const {
  const sim::Rect box = box_around(points_subcm);
  return box.max - box.min;
}

sim::Vec2 Figure::centre_subcm() const {
  const sim::Rect box = box_around(points_subcm);
  return on_the_field(*this, sim::scale(box.min + box.max, 1, 2));
}

sim::Rect Figure::bounds_subcm() const {
  std::vector<sim::Vec2> turned = points_subcm;
  for (sim::Vec2& point : turned) point = on_the_field(*this, point);
  return box_around(turned);
}

Figure figure_of(const Object& object, Map& map, const sim::Map& placement) {
  return FigureReader(object, map, placement).read();
}

}  // namespace phalanx::config::tiled
