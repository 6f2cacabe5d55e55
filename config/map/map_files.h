#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "config/reader/document.h"

namespace phalanx::config {

namespace tiled {
class Map;
}

// Of a picture or a file of rows, and of a Tiled map together with its tilesets and templates.
inline constexpr std::size_t kMaxMapFileBytes = std::size_t{256} << 20;

enum class TilesFormat : std::uint8_t { kPng, kText, kTiled };

struct MapFile {
  std::string path;
  std::string bytes;
};

// What a scenario's `[map]` names.
struct MapFiles {
  TilesFormat format = TilesFormat::kText;
  std::optional<MapFile> tiles;
  std::shared_ptr<tiled::Map> tiled;  // in place of the bytes of `tiles`
  std::optional<MapFile> heights;
};

// As Document::load, and fills `files`. The objects of a Tiled map join the document as if they
// were written at its end, so the same readers check them and overrides reach them.
tl::expected<Document, LoadError> load_with_map(const std::filesystem::path& path,
                                                const std::vector<std::string>& overrides,
                                                const FileSource& source, MapFiles& files);

}  // namespace phalanx::config
