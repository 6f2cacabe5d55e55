#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "config/reader/file_source.h"
#include "sim/rules/bounds.h"

namespace phalanx::config::tiled {

using Element = pugi::xml_node;

// A map with the tilesets and templates that it names, and the first thing found wrong in them.
// After a failure readers get harmless values, so they read straight through.
class Files {
 public:
  explicit Files(FileSource source) : source_(std::move(source)) {}

  // The root of a file in either form. `kind` is "map", "tileset" or "template".
  Element open(const std::filesystem::path& path, std::string_view kind);
  Element open_named_by(Element element, const char* attribute, std::string_view kind);

  std::int32_t whole(Element element, const char* attribute, sim::Range range);
  double number(Element element, const char* attribute);  // 0 if absent
  std::uint32_t tile_number(Element element, const char* attribute);

  // As in `field.tmx, layer "Roads"`.
  std::string place_of(Element element) const;
  void refuse(Element element, const std::string& cause);
  const std::optional<SourceError>& failure() const { return failure_; }

 private:
  Element parse(const std::filesystem::path& path, pugi::xml_document& document);
  void fail(SourceError error);

  FileSource source_;
  std::map<std::filesystem::path, pugi::xml_document> documents_;
  std::map<Element, std::filesystem::path> paths_;  // by document
  std::size_t bytes_ = 0;
  std::optional<SourceError> failure_;
};

// Tiled 1.9 calls it "class", and the versions before and after call it "type".
std::string class_of(Element element);
// The value of a custom property, or of none the empty text.
std::string property_of(Element element, const char* name);
std::string value_of_property(Element property);

// Finite numbers between commas or white space.
std::optional<std::vector<double>> numbers_in(std::string_view text);

}  // namespace phalanx::config::tiled
