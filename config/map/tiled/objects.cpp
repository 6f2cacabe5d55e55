#include "config/map/tiled/objects.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <memory>
#include <utility>

#include "config/map/tiled/figure.h"
#include "config/reader/list_text.h"
#include "config/reader/overrides.h"
#include "config/reader/suggestion.h"

namespace phalanx::config::tiled {
namespace {

constexpr std::int32_t kCornersOfAnEllipse = 32;
constexpr std::size_t kMaxKeysOfAnObject = 256;
constexpr int kMaxPropertyDepth = 8;

enum class Placing : std::uint8_t { kUnits, kShape, kArea };

struct ObjectClass {
  std::string_view name;
  std::string_view list;  // its key in a scenario
  Placing placing;
};

constexpr std::array<ObjectClass, 5> kObjectClasses{{{"regiment", "regiments", Placing::kUnits},
                                                     {"spawner", "spawners", Placing::kUnits},
                                                     {"obstacle", "obstacles", Placing::kShape},
                                                     {"terrain", "terrain", Placing::kShape},
                                                     {"area", "areas", Placing::kArea}}};

const ObjectClass* object_class_named(std::string_view name) {
  const std::string wanted = lower_case(name);
  const auto found = std::ranges::find_if(kObjectClasses, [&](const ObjectClass& known) {
    return known.name == wanted || known.list == wanted;
  });
  return found != kObjectClasses.end() ? &*found : nullptr;
}

// ---- Values, as TOML has them.

std::string toml_number(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), &digits.back(), number).ptr};
}

std::string toml_cm(std::int32_t subcm) {
  return toml_number(static_cast<double>(subcm) / sim::kSubcmPerCm);
}

std::string toml_cm(sim::Vec2 point) {
  return "[" + toml_cm(point.x) + "," + toml_cm(point.y) + "]";
}

std::string toml_cm(const sim::Rect& box) {
  return "[" + toml_cm(box.min.x) + "," + toml_cm(box.min.y) + "," + toml_cm(box.max.x) + "," +
         toml_cm(box.max.y) + "]";
}

std::string toml_cm(const std::vector<sim::Vec2>& points) {
  std::string list = "[";
  for (const sim::Vec2 point : points) list += toml_cm(point) + ",";
  return list + "]";
}

std::string toml_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text)
    quoted.append(letter == '"' || letter == '\\' ? "\\" : "") += letter;
  return quoted + '"';
}

// ---- Keys that follow from where and how an object is drawn.

using ObjectKeys = std::vector<std::pair<std::string, std::string>>;  // later ones win

std::vector<sim::Vec2> corners_of_ellipse(sim::Vec2 size) {
  std::vector<sim::Vec2> corners;
  for (std::int32_t corner = 0; corner < kCornersOfAnEllipse; ++corner) {
    const sim::Vec2 way = sim::direction_at(corner * sim::kFullTurnQ16 / kCornersOfAnEllipse);
    corners.push_back({sim::along(way, size.x / 2).x, sim::along(way, size.y / 2).y});
  }
  return corners;
}

ObjectKeys keys_of_shape(const Figure& figure, std::int32_t tile_cm) {
  const sim::Vec2 size = figure.size_subcm();
  ObjectKeys keys{{"at_cm", toml_cm(figure.centre_subcm())},
                  {"angle_deg", toml_number(figure.angle_deg)}};
  const auto outline = [&](const char* shape, const std::vector<sim::Vec2>& points) {
    keys.emplace_back("shape", toml_text(shape));
    keys.emplace_back("points_cm", toml_cm(points));
  };
  if (figure.kind == FigureKind::kRectangle) {
    keys.emplace_back("size_cm", toml_cm(size));
  } else if (figure.kind == FigureKind::kEllipse && size.x == size.y) {
    keys.emplace_back("radius_cm", toml_cm(size.x / 2));
  } else if (figure.kind == FigureKind::kEllipse) {
    outline("polygon", corners_of_ellipse(size));
  } else if (figure.kind != FigureKind::kPoint) {
    keys.front().second = toml_cm(figure.anchor_subcm);
    outline(figure.kind == FigureKind::kPolygon ? "polygon" : "line", figure.points_subcm);
    if (figure.kind == FigureKind::kPolyline)
      keys.emplace_back("thickness_cm", std::to_string(tile_cm));
  }
  return keys;
}

ObjectKeys keys_of_units(const Figure& figure) {
  ObjectKeys keys{{"at_cm", toml_cm(figure.centre_subcm())}};
  if (figure.angle_deg != 0) keys.emplace_back("facing_deg", toml_number(figure.angle_deg));
  return keys;
}

std::string name_of_object(const Object& object) {
  return trimmed(object.owner_of("name").attribute("name").value());
}

// Its own, or else its template's or its tile's.
std::string class_of_object(const Object& object) {
  for (const Element owner : {object.element, object.pattern, object.tile.element}) {
    if (std::string name = class_of(owner); !name.empty()) return name;
  }
  return "";
}

bool inherits_ignore(const Object& object) {
  for (const Element owner : {object.element, object.pattern, object.tile.element}) {
    if (!property_of(owner, "ignore").empty()) return is_ignored(owner);
  }
  return false;
}

void set_origin(Node& node, const std::shared_ptr<const std::string>& origin) {
  node.file = origin;
  for (Node& child : node.children) set_origin(child, origin);
}

class ObjectPlacer {
 public:
  ObjectPlacer(Map& map, const sim::Map& placement, Document& document)
      : map_(map), placement_(placement), document_(document) {
    for (const Layer& layer : map.object_layers) {
      for (const Element element : layer.element.children("object")) {
        by_id_.try_emplace(element.attribute("id").value(), &layer, element);
      }
    }
  }

  void place(const Layer& layer, Element element) {
    if (map_.files.failure() || is_ignored(element)) return;
    const Object object(map_, layer, element);
    const ObjectClass* kind = inherits_ignore(object) ? nullptr : classify(object);
    if (kind == nullptr) return;
    const Figure figure = figure_of(object, map_, placement_);
    if (kind->placing == Placing::kArea) return add_area(object, figure);

    const bool is_units = kind->placing == Placing::kUnits;
    ObjectKeys keys = is_units ? keys_of_units(figure) : keys_of_shape(figure, placement_.tile_cm);
    if (const std::string name = name_of_object(object); !name.empty()) {
      keys.emplace_back("name", toml_text(name));
    }
    for (const Element owner : {layer.element, object.tile.element, object.pattern, element}) {
      add_properties(owner, "", 0, keys);
    }
    if (!property_of(element, "ground").empty()) {
      map_.files.refuse(element, "only tiles have a ground; terrain takes cost and status");
    }
    Node table = table_of(element, keys);
    const bool drawn_as_a_block = figure.kind != FigureKind::kPoint && object.tile.tileset.empty();
    if (is_units && drawn_as_a_block && table.find("size") == nullptr) {
      map_.files.refuse(element,
                        "the shape gives only its centre; add a property size, such as [20, 5]");
    }
    holder(kind->list, Node::Kind::kArray, table).children.push_back(std::move(table));
  }

 private:
  const ObjectClass* classify(const Object& object) {
    const std::string name = class_of_object(object);
    const Element layer = object.layer->element;
    if (const ObjectClass* kind = object_class_named(name)) return kind;
    const bool is_typo = std::ranges::any_of(
        kObjectClasses, [&](const ObjectClass& known) { return is_typo_of(name, known.name); });
    if (!name.empty() && !is_typo) return nullptr;  // the game's own
    if (name.empty()) {
      for (const std::string& of_layer :
           {class_of(layer), std::string(layer.attribute("name").value())}) {
        if (const ObjectClass* kind = object_class_named(of_layer)) return kind;
      }
    }
    return warn_of_left_out(object, name);
  }

  // Points and texts with no class are notes, or places that other objects refer to.
  const ObjectClass* warn_of_left_out(const Object& object, const std::string& its_class) {
    const bool is_note =
        !object.element.child("point").empty() || !object.element.child("text").empty();
    if (its_class.empty() && is_note) return nullptr;
    document_.root()["map"]["tiles"].warn(
        map_.files.place_of(object.element) +
        ": left out, since its class is not regiment, spawner, obstacle, terrain or area");
    return nullptr;
  }

  void add_properties(Element owner, const std::string& prefix, int depth, ObjectKeys& keys) {
    for (const Element property : owner.child("properties").children("property")) {
      const std::string key = prefix + trimmed(property.attribute("name").value());
      if (keys.size() > kMaxKeysOfAnObject || depth > kMaxPropertyDepth) {
        return map_.files.refuse(owner, "more than " + std::to_string(kMaxKeysOfAnObject) +
                                            " properties, or they nest more than " +
                                            std::to_string(kMaxPropertyDepth) + " deep");
      }
      const std::string type = property.attribute("type").value();
      if (type == "class" || !property.child("properties").empty()) {
        add_properties(property, key + ".", depth + 1, keys);
      } else if (key != "ignore" && key != "ground") {
        keys.emplace_back(
            key, type == "object" ? reference(property, key) : value_of_property(property));
      }
    }
  }

  // A property that points at an object gives its corners, its centre or its name, as the key
  // needs.
  std::string reference(Element property, const std::string& key) {
    const auto found = by_id_.find(value_of_property(property));
    if (found == by_id_.end()) {
      map_.files.refuse(property, "the property " + quoted_text(key) + " points at no object");
      return "";
    }
    const Object object(map_, *found->second.first, found->second.second);
    if (!key.ends_with("_cm")) return toml_text(name_of_object(object));
    const Figure figure = figure_of(object, map_, placement_);
    return key.ends_with("area_cm") ? toml_cm(figure.bounds_subcm())
                                    : toml_cm(figure.centre_subcm());
  }

  // Each value is read as that of a --set.
  Node table_of(Element object, const ObjectKeys& keys) {
    Node table;
    for (const auto& [key, value] : keys) {
      bytes_ += key.size() + value.size();
      if (bytes_ > kMaxDocumentBytes) {
        map_.files.refuse(object, "the objects come to more than " +
                                      std::to_string(kMaxDocumentBytes >> 20) + " MiB of text");
        break;
      }
      const auto applied = apply_override((key + "=").append(value), table);
      if (!applied) map_.files.refuse(object, quoted_text(key) + ": " + applied.error().cause);
    }
    set_origin(table, std::make_shared<const std::string>(map_.files.place_of(object)));
    return table;
  }

  void add_area(const Object& object, const Figure& figure) {
    const std::string name = name_of_object(object);
    const bool is_upright =
        figure.kind == FigureKind::kRectangle && std::fmod(figure.angle_deg, 90) == 0;
    if (name.empty() || !is_upright) {
      return map_.files.refuse(object.element, "an area must be an upright rectangle with a name");
    }
    Node table = table_of(object.element,
                          {{"name", toml_text(name)}, {"corners", toml_cm(figure.bounds_subcm())}});
    if (map_.files.failure()) return;
    Node& areas = holder("areas", Node::Kind::kTable, table);
    if (std::ssize(areas.children) > sim::bounds::kMaxAreas) return;  // its reader refuses so many
    if (areas.find(name) != nullptr) {
      return map_.files.refuse(object.element,
                               "the area " + quoted_text(name) + " is already taken");
    }
    areas.children.emplace_back(std::move(table.children.back())).key = name;
  }

  // If the scenario has something else under the key, its reader refuses that.
  Node& holder(std::string_view key, Node::Kind kind, const Node& first) {
    Node& root = document_.tree();
    if (Node* existing = root.find(key)) return *existing;
    return root.children.emplace_back(
        Node{.kind = kind, .key = std::string(key), .file = first.file});
  }

  Map& map_;
  const sim::Map& placement_;
  Document& document_;
  std::map<std::string, std::pair<const Layer*, Element>> by_id_;
  std::size_t bytes_ = 0;
};

}  // namespace

bool holds_objects(std::string_view key) {
  return std::ranges::count(kObjectClasses, key, &ObjectClass::list) > 0;
}

void add_objects(Map& map, const sim::Map& placement, Document& document) {
  ObjectPlacer placer(map, placement, document);
  for (const Layer& layer : map.object_layers) {
    for (const Element object : layer.element.children("object")) placer.place(layer, object);
  }
}

}  // namespace phalanx::config::tiled
