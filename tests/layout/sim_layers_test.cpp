#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace {

// From the bottom up. A file may include its own layer and those before it. Of sim's top folder,
// the files that are not named here come last but for the bots.
const std::vector<std::string> kSimLayers{
    "sim/rules/ids.h", "sim/math/",       "sim/rules/",           "sim/events.h",
    "sim/parallel/",   "sim/state/",      "sim/unit_events.h",    "sim/kernels/",
    "sim/grid/",       "sim/terrain/",    "sim/extension/game.h", "sim/stats/",
    "sim/sight/",      "sim/physics/",    "sim/lifecycle/",       "sim/extension/",
    "sim/orders/",     "sim/navigation/", "sim/combat/",          "sim/movement/",
    "sim/troops/",     "sim/game/",       "sim/script/",          "sim/version1/"};

std::ptrdiff_t layer_of(const std::string& path) {
  const auto named =
      std::find_if(kSimLayers.begin(), kSimLayers.end(),
                   [&](const std::string& start) { return path.starts_with(start); });
  return (named - kSimLayers.begin()) + (path.starts_with("sim/bots/") ? 1 : 0);
}

std::string objection_within_sim(const std::string& path, const std::string& header) {
  const bool is_in_a_folder = path.find('/', std::string("sim/").size()) != std::string::npos;
  if (is_in_a_folder && layer_of(path) == std::ssize(kSimLayers))
    return "is in a folder that has no layer";
  if (header.starts_with("sim/version1/") && !path.starts_with("sim/version1/") &&
      path != "sim/rule_set.cpp")
    return "depends on a pass that version 2 has replaced";
  return layer_of(header) > layer_of(path) ? "includes a higher layer" : "";
}

TEST(SimLayers, EveryIncludePointsDown) {
  const std::string start = "#include \"";
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("sim")) {
    if (!entry.is_regular_file()) continue;
    const std::string path = entry.path().generic_string();
    std::ifstream text(entry.path());
    for (std::string line; std::getline(text, line);) {
      if (!line.starts_with(start)) continue;
      ++includes;
      EXPECT_EQ(objection_within_sim(path, line.substr(start.size())), "") << path << ": " << line;
    }
  }
  EXPECT_GT(includes, 100);
}

TEST(SimLayers, ACircleAndAUseOfAReplacedPassAreCaught) {
  using testing::HasSubstr;
  EXPECT_THAT(objection_within_sim("sim/combat/a.cpp", "sim/movement/pace.h"), HasSubstr("higher"));
  EXPECT_THAT(objection_within_sim("sim/state/a.cpp", "sim/world.h"), HasSubstr("higher"));
  EXPECT_THAT(objection_within_sim("sim/battle.cpp", "sim/version1/stall.h"),
              HasSubstr("replaced"));
  EXPECT_THAT(objection_within_sim("sim/util/a.cpp", "sim/math/vec2.h"), HasSubstr("no layer"));
  EXPECT_EQ(objection_within_sim("sim/movement/a.cpp", "sim/combat/attack.h"), "");
}

}  // namespace
