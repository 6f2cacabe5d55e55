#include "config/map/map_files.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>
#include <utility>

#include "config/map/map_table.h"
#include "config/map/tiled/map.h"
#include "config/map/tiled/objects.h"
#include "config/reader/key_path.h"
#include "config/reader/list_text.h"

namespace phalanx::config {
namespace {

using MapOpening = tl::expected<void, LoadError>;

tl::unexpected<LoadError> map_refusal(Document& document, const Value& name,
                                      const SourceError& error) {
  return tl::unexpected(
      LoadError{{{document.locate(name.path()), name.path(), error.cause}}, error.io_failure});
}

std::optional<TilesFormat> format_of_tiles(const std::filesystem::path& path) {
  const std::map<std::string, TilesFormat> formats{
      {".png", TilesFormat::kPng},   {".tmx", TilesFormat::kTiled},  {".xml", TilesFormat::kTiled},
      {".tmj", TilesFormat::kTiled}, {".json", TilesFormat::kTiled}, {".txt", TilesFormat::kText},
      {".map", TilesFormat::kText}};
  const auto found = formats.find(lower_case(path.extension().string()));
  return found != formats.end() ? std::optional(found->second) : std::nullopt;
}

MapOpening open_map_file(Document& document, const Value& name, const FileSource& source,
                         std::optional<MapFile>& file) {
  const auto path = name.file_path();
  if (!path) return {};
  auto read = read_whole_file(source, *path, kMaxMapFileBytes);
  if (!read) return map_refusal(document, name, read.error());
  file = {path->generic_string(), std::move(*read)};
  return {};
}

MapOpening open_tiles(Document& document, const FileSource& source, MapFiles& files) {
  const Value table = document.root()["map"];
  const Value name = table["tiles"];
  const auto path = name.file_path();
  if (!path) return {};
  const auto format = format_of_tiles(*path);
  if (!format) {
    return map_refusal(document, name, {"expected a .png, .tmx, .tmj, .txt or .map file"});
  }
  files.format = *format;
  if (format != TilesFormat::kTiled) return open_map_file(document, name, source, files.tiles);

  files.tiles = {path->generic_string(), ""};
  files.tiled = std::make_shared<tiled::Map>(*path, source);
  tiled::Map& map = *files.tiled;
  if (!map.files.failure()) {
    const sim::Map placed = read_placement(table, map.bounds.size_x, map.bounds.size_y);
    tiled::add_objects(map, placed, document);
  }
  if (map.files.failure()) return map_refusal(document, name, *map.files.failure());
  return {};
}

MapOpening open_map_files(Document& document, const FileSource& source, MapFiles& files) {
  if (document.tree().find("map") == nullptr) return {};
  using Limits = std::numeric_limits<std::int64_t>;
  const Value root = document.root();
  const auto version = root["rules_version"].integer(Limits::min(), Limits::max());
  if (version.value_or(1) < kFirstVersionWithMaps) return {};
  return open_map_file(document, root["map"]["heights"], source, files.heights).and_then([&] {
    return open_tiles(document, source, files);
  });
}

bool may_address_an_object(const std::string& assignment) {
  const auto parts = split_key_path(trimmed(assignment.substr(0, assignment.find('='))));
  return parts && tiled::holds_objects(parts->front());
}

}  // namespace

tl::expected<Document, LoadError> load_with_map(const std::filesystem::path& path,
                                                const std::vector<std::string>& overrides,
                                                const FileSource& source, MapFiles& files) {
  std::vector<std::string> of_objects;
  std::vector<std::string> others;
  std::ranges::partition_copy(overrides, std::back_inserter(of_objects), std::back_inserter(others),
                              may_address_an_object);
  auto document = Document::load(path, others, source);
  if (!document) return document;
  const MapOpening done = open_map_files(*document, source, files).and_then([&] {
    return document->apply_overrides(of_objects);
  });
  if (!done) return tl::unexpected(done.error());
  return document;
}

}  // namespace phalanx::config
