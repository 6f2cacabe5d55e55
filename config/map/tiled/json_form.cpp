#include "config/map/tiled/json_form.h"

#include <array>
#include <charconv>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

namespace phalanx::config::tiled {
namespace {

constexpr std::size_t kMaxJsonNesting = 128;
constexpr std::size_t kMaxJsonElementsAndAttributes = 8'000'000;

// What XML calls an item of one of JSON's lists.
std::string item_name_in(const std::string& list) {
  static const std::map<std::string, std::string> kItems{
      {"chunks", "chunk"},        {"colors", "wangcolor"},   {"objects", "object"},
      {"properties", "property"}, {"tiles", "tile"},         {"tilesets", "tileset"},
      {"wangsets", "wangset"},    {"wangtiles", "wangtile"}, {"layers", "layer"}};
  const auto found = kItems.find(list);
  return found != kItems.end() ? found->second : "item";
}

// XML puts the items of these lists in an element of the list's name.
bool is_wrapped(const std::string& list) {
  return list == "properties" || list == "wangsets" || list == "polygon" || list == "polyline";
}

void finish_tile_layer(pugi::xml_node layer) {
  pugi::xml_node data = layer.append_child("data");
  data.append_attribute("encoding") = layer.attribute("encoding").as_string("csv");
  data.append_attribute("compression") = layer.attribute("compression").value();
  data.append_move(layer.child("cells").first_child());
  for (pugi::xml_node next = layer.child("chunk"); !next.empty();) {
    pugi::xml_node chunk = std::exchange(next, next.next_sibling("chunk"));
    chunk.append_move(chunk.child("cells").first_child());
    data.append_move(chunk);
  }
}

void finish_object(pugi::xml_node object) {
  for (const char* shape : {"ellipse", "point", "capsule"}) {
    if (object.attribute(shape).as_bool()) object.append_child(shape);
  }
  for (const char* shape : {"polygon", "polyline"}) {
    std::string points;
    for (const pugi::xml_node point : object.child(shape).children()) {
      points.append(point.attribute("x").value()).append(",");
      points.append(point.attribute("y").value()).append(" ");
    }
    object.child(shape).append_attribute("points") = points.c_str();
  }
}

void finish_element(pugi::xml_node element) {
  const std::string_view name = element.name();
  const std::string type = element.attribute("type").value();
  if (name == "object") finish_object(element);
  if (name != "layer") return;
  element.remove_attribute("type");
  if (type == "tilelayer") {
    finish_tile_layer(element);
  } else {
    element.set_name(type.c_str());
  }
}

// Takes the parser's events. A tree of its values would cost 16 bytes for each tile of each layer.
class JsonAsElements : public nlohmann::json::json_sax_t {
 public:
  explicit JsonAsElements(pugi::xml_node document) : open_{{document}} {}

  const std::string& cause() const { return cause_; }

  bool null() override { return true; }
  bool binary(binary_t& /*bytes*/) override { return true; }
  bool boolean(bool flag) override { return add_scalar(flag ? "true" : "false"); }
  bool number_integer(number_integer_t number) override { return add_number(number); }
  bool number_unsigned(number_unsigned_t number) override { return add_number(number); }
  bool number_float(double number, const string_t& /*text*/) override { return add_number(number); }
  bool string(string_t& text) override { return add_scalar(text); }
  bool key(string_t& name) override {
    open_.back().key = name;
    return true;
  }

  bool start_object(std::size_t /*count*/) override {
    Open& parent = open_.back();
    if (parent.is_list)
      return enter({parent.element.append_child(item_name_in(parent.key).c_str())});
    // The members of a property whose type is a class are properties in their turn.
    const bool of_property = parent.element.name() == std::string_view("property");
    if (parent.holds_members) return enter({add_member().append_child("properties"), true});
    if (of_property) return enter({parent.element.append_child("properties"), true});
    return enter({parent.element.append_child(parent.key.c_str())});
  }
  bool end_object() override {
    finish_element(open_.back().element);
    open_.pop_back();
    return true;
  }

  bool start_array(std::size_t /*count*/) override {
    Open& parent = open_.back();
    const pugi::xml_node holder =
        is_wrapped(parent.key) ? parent.element.append_child(parent.key.c_str()) : parent.element;
    return enter({.element = holder, .is_list = true, .key = parent.key});
  }
  bool end_array() override {
    const std::string scalars = std::move(open_.back().scalars);
    open_.pop_back();
    return scalars.empty() || add_scalar(scalars);
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // Between the library's own code and the bytes that it last read, which may be anything.
    const std::string_view what = error.what();
    const std::size_t start = what.find("] ") + 2;
    cause_ = "not valid JSON: " + std::string(what.substr(start, what.find("; last read") - start));
    return false;
  }

 private:
  struct Open {
    pugi::xml_node element;
    bool holds_members = false;
    bool is_list = false;
    std::string key;      // the last in an object, or a list's own
    std::string scalars;  // of a list, with commas between
  };

  bool count_value() {
    if (++values_ <= kMaxJsonElementsAndAttributes) return true;
    cause_ = "more than " + std::to_string(kMaxJsonElementsAndAttributes) + " values, beside tiles";
    return false;
  }

  bool enter(Open inner) {
    open_.push_back(std::move(inner));
    if (open_.size() <= kMaxJsonNesting) return count_value();
    cause_ = "more than " + std::to_string(kMaxJsonNesting) + " levels of nesting";
    return false;
  }

  pugi::xml_node add_member() {
    pugi::xml_node member = open_.back().element.append_child("property");
    member.append_attribute("name") = open_.back().key.c_str();
    return member;
  }

  template <class Number>
  bool add_number(Number number) {
    std::array<char, 32> digits{};
    return add_scalar({digits.data(), std::to_chars(digits.data(), &digits.back(), number).ptr});
  }

  bool add_scalar(const std::string& text) {
    Open& parent = open_.back();
    if (parent.is_list) {
      parent.scalars.append(parent.scalars.empty() ? "" : ",").append(text);
      return true;
    }
    if (parent.holds_members) {
      add_member().append_attribute("value") = text.c_str();
    } else if (parent.key == "data") {
      parent.element.append_child("cells").text() = text.c_str();
    } else {
      parent.element.append_attribute(parent.key.c_str()) = text.c_str();
    }
    return count_value();
  }

  std::vector<Open> open_;
  std::size_t values_ = 0;
  std::string cause_;
};

}  // namespace

OrCause<void> parse_json_form(std::string_view text, pugi::xml_document& document) {
  JsonAsElements builder(document.root());
  if (!nlohmann::json::sax_parse(text, &builder)) return tl::unexpected(builder.cause());
  pugi::xml_node root = document.document_element();
  root.set_name(root.attribute("type").value());
  return {};
}

}  // namespace phalanx::config::tiled
