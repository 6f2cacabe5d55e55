#include "config/map/tiled/files.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "config/map/map_files.h"
#include "config/map/tiled/json_form.h"
#include "config/reader/decimal.h"
#include "config/reader/list_text.h"

namespace phalanx::config::tiled {
namespace {

constexpr std::size_t kMaxTiledFiles = 1'024;

OrCause<void> parse_xml_form(std::string_view text, pugi::xml_document& document) {
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
  if (result) return {};
  const auto line = 1 + std::ranges::count(text.substr(0, result.offset), '\n');
  return tl::unexpected("not valid XML at line " + std::to_string(line) + ": " +
                        result.description());
}

}  // namespace

Element Files::open(const std::filesystem::path& path, std::string_view kind) {
  if (failure_) return {};
  const auto [entry, is_new] = documents_.try_emplace(path);
  const Element root = is_new ? parse(path, entry->second) : entry->second.document_element();
  if (root.name() == kind) return root;
  fail({path.generic_string() + ": not a Tiled " + std::string(kind)});
  return {};
}

Element Files::open_named_by(Element element, const char* attribute, std::string_view kind) {
  const std::filesystem::path folder = paths_.at(element.root()).parent_path();
  return open(path_from(folder, element.attribute(attribute).value()), kind);
}

Element Files::parse(const std::filesystem::path& path, pugi::xml_document& document) {
  const std::string name = path.generic_string();
  const auto text = read_whole_file(source_, path, kMaxMapFileBytes);
  if (!text) {
    fail(text.error());
    return {};
  }
  bytes_ += text->size();
  if (bytes_ > kMaxMapFileBytes || documents_.size() > kMaxTiledFiles) {
    fail({name + ": a map with its tilesets and templates is limited to " +
          std::to_string(kMaxTiledFiles) + " files and " + std::to_string(kMaxMapFileBytes >> 20) +
          " MiB"});
    return {};
  }
  const bool is_json = text->find('{') < text->find('<');
  const auto parsed = is_json ? parse_json_form(*text, document) : parse_xml_form(*text, document);
  if (!parsed) fail({name + ": " + parsed.error()});
  paths_[document.root()] = path;
  return parsed ? document.document_element() : Element{};
}

std::int32_t Files::whole(Element element, const char* attribute, sim::Range range) {
  const double value = number(element, attribute);
  if (value >= range.min && value <= range.max && value == std::floor(value)) {
    return static_cast<std::int32_t>(value);
  }
  refuse(element, std::string(attribute) + " is " +
                      quoted_text(element.attribute(attribute).value()) + "; it must be from " +
                      std::to_string(range.min) + " to " + std::to_string(range.max));
  return range.min;
}

double Files::number(Element element, const char* attribute) {
  const auto numbers = numbers_in(element.attribute(attribute).as_string("0"));
  if (numbers && numbers->size() == 1) return numbers->front();
  refuse(element, std::string(attribute) + " is not a number");
  return 0;
}

std::uint32_t Files::tile_number(Element element, const char* attribute) {
  const double value = number(element, attribute);
  if (value >= 0 && value <= std::numeric_limits<std::uint32_t>::max()) {
    return static_cast<std::uint32_t>(value);
  }
  refuse(element, std::string(attribute) + " is not the number of a tile");
  return 0;
}

std::string Files::place_of(Element element) const {
  const auto path = paths_.find(element.root());
  std::string file = path != paths_.end() ? path->second.generic_string() : "";
  for (; !element.empty(); element = element.parent()) {
    const std::string_view kind = element.name();
    if (kind == "object")
      return file + ", object " + std::to_string(element.attribute("id").as_uint());
    if (kind == "layer" || kind == "objectgroup" || kind == "group") {
      return file + ", layer " + quoted_text(element.attribute("name").value());
    }
  }
  return file;
}

void Files::refuse(Element element, const std::string& cause) {
  if (!failure_) fail({place_of(element) + ": " + cause});
}

void Files::fail(SourceError error) {
  if (!failure_) failure_ = std::move(error);
}

std::string class_of(Element element) {
  return trimmed(element.attribute("class").as_string(element.attribute("type").value()));
}

std::string property_of(Element element, const char* name) {
  return value_of_property(
      element.child("properties").find_child_by_attribute("property", "name", name));
}

// A text of several lines is the element's content.
std::string value_of_property(Element property) {
  return trimmed(property.attribute("value").as_string(property.text().get()));
}

std::optional<std::vector<double>> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(", \t\r\n"), text.size()));
    if (text.empty()) return numbers;
    const std::string_view item = text.substr(0, text.find_first_of(", \t\r\n"));
    const std::optional<double> number = parse_decimal(item);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
    text.remove_prefix(item.size());
  }
}

}  // namespace phalanx::config::tiled
