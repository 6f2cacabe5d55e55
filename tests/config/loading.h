#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "config/scenario_loader.h"

namespace phalanx::config::test {

inline constexpr const char* kEveryKeyFile = "tests/fixtures/scenarios/every_key.toml";
inline constexpr const char* kEveryKeyOfVersion2File = "tests/fixtures/scenarios/every_key_v2.toml";

// Six lines, the last three of them in the regiment's table.
inline const std::string kSmallest = R"([types.footman]
radius_cm = 40
[[regiments]]
team = "red"
type = "footman"
at_cm = [0, 0]
)";

inline sim::Scenario scenario_of(const LoadResult& result) {
  if (!result) throw std::runtime_error(to_string(result.error()));
  return result->scenario;
}

inline std::string errors_of(const LoadResult& result) {
  return result ? "no error" : to_string(result.error());
}

inline LoadResult smallest_with(const std::vector<std::string>& overrides) {
  return parse_scenario(kSmallest, {overrides});
}

inline std::string text_of(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace phalanx::config::test
