#pragma once

#include <map>
#include <string>
#include <vector>

#include "config/scenario_loader.h"

namespace phalanx::config::test {

// Files in memory, by their paths.
using Folder = std::map<std::string, std::string>;

inline FileSource source_of(const Folder& folder) {
  return [&folder](const std::filesystem::path& path,
                   std::size_t /*max_bytes*/) -> tl::expected<SourceFile, SourceError> {
    const auto found = folder.find(path.lexically_normal().generic_string());
    if (found == folder.end()) return tl::unexpected(SourceError{"no such file"});
    return SourceFile{found->first, found->second};
  };
}

inline LoadResult load_in(const Folder& folder, const std::string& scenario,
                          const std::vector<std::string>& overrides = {}) {
  return load_from(source_of(folder), scenario, {overrides});
}

// With one footman at the origin, and `keys` from its line 9 on.
inline std::string scenario_with_map(const std::string& keys) {
  return R"(rules_version = 2
[types.footman]
radius_cm = 40
[[regiments]]
team = "red"
type = "footman"
at_cm = [0, 0]
[map]
)" + keys;
}

inline LoadResult load_map(const std::string& keys, Folder folder = {},
                           const std::vector<std::string>& overrides = {}) {
  folder["battle.toml"] = scenario_with_map(keys);
  return load_in(folder, "battle.toml", overrides);
}

// The grounds' names as a picture shows them: from the top, with a slash between rows.
inline std::string grounds_in(const LoadResult& result) {
  if (!result) return to_string(result.error());
  const sim::Map& map = result->scenario.map.value();
  std::string names;
  for (std::int32_t y = map.size_y - 1; y >= 0; --y) {
    for (std::int32_t x = 0; x < map.size_x; ++x) {
      names += map.grounds.at(map.tiles.at(y * map.size_x + x)).name + " ";
    }
    names += "/ ";
  }
  return names.substr(0, names.size() - 3);
}

}  // namespace phalanx::config::test
