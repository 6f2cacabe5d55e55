#include <gmock/gmock.h>

#include "tests/config/loading.h"
#include "tests/config/map/folder.h"

namespace phalanx::config::test {
namespace {

using sim::bounds::cm;
using testing::HasSubstr;

const std::string kRowsLegend = "legend = { '.' = 'open', '#' = 'rock', '~' = 'water' }\n";
const std::string kSixTiles = kRowsLegend + "rows = ['..#', '~..']\n";
constexpr const char* kSixGrounds = "open open rock / water open open";

TEST(MapTable, TheTopRowIsTheHighestYAndTheMapIsCentred) {
  const sim::Map map = scenario_of(load_map(kSixTiles)).map.value();
  EXPECT_EQ(map.size_x, 3);
  EXPECT_EQ(map.size_y, 2);
  EXPECT_EQ(map.grounds.at(map.tiles.front()).name, "water");
  EXPECT_EQ(map.grounds.at(map.tiles.back()).name, "rock");
  EXPECT_EQ(map.origin_subcm, (sim::Vec2{cm(-150), cm(-100)}));
  EXPECT_EQ(map.heights, sim::Heights{});
}

TEST(MapTable, EveryKeyReachesTheMap) {
  const sim::Map map = scenario_of(load_map(kSixTiles + R"(tile_cm = 250
origin_cm = [-100, -200]
max_slope_deg = 45
climb_cost = 0.5
range_per_height = 3)"))
                           .map.value();
  EXPECT_EQ(map.tile_cm, 250);
  EXPECT_EQ(map.origin_subcm, (sim::Vec2{cm(-100), cm(-200)}));
  EXPECT_EQ(map.max_slope_q16, sim::kFullTurnQ16 / 8);
  EXPECT_EQ(map.climb_cost_milli, 500);
  EXPECT_EQ(map.range_per_height_milli, 3'000);
}

TEST(MapTable, TheSteepestSlopeIs89Degrees) {
  EXPECT_TRUE(load_map(kSixTiles + "max_slope_deg = 89"));
  EXPECT_FALSE(load_map(kSixTiles + "max_slope_deg = 89.1"));
}

TEST(MapTable, MapsAndGroundsNeedVersionTwo) {
  const std::string errors =
      errors_of(load_map("tiles = 'absent.png'\n[ground.mud]\ncost = 3", {}, {"rules_version=1"}));
  EXPECT_EQ(errors,
            "battle.toml:8: map: needs rules_version = 2, and this scenario has version 1\n"
            "battle.toml:10: ground: needs rules_version = 2, and this scenario has version 1");
}

TEST(MapTable, MistakesAreNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {kRowsLegend, "map: needs either tiles"},
      {kSixTiles + "tiles = 'rows.txt'", "map: needs either tiles"},
      {"tiles = 'field.jpg'", "map.tiles: expected a .png, .tmx, .tmj, .txt or .map file"},
      {"tiles = 'art/field.png'", "battle.toml:9: map.tiles: art/field.png: no such file"},
      {"tiles = 3", "map.tiles: expected text"},
      {"rows = '.'\nlegend = { '.' = 'opne' }", R"("opne" is not known; did you mean "open")"},
      {kSixTiles + "heights = 'rows.txt'", "map.height_range_cm: this key is required"},
      {kSixTiles + "height_range_cm = [0, 9]", "map.height_range_cm: needs heights"},
      {kSixTiles + "origin_cm = [2097000, 0]", "map: reaches past the edge of the world"},
      {kSixTiles + "tile_size = 3", "map.tile_size: unknown key"},
      {kSixTiles + "[ground.mud]\ncost = { sea = 2 }", "ground.mud.cost.sea: unknown key"},
      {kSixTiles + "[ground.mud]\ncover = 40", "ground.mud.cover: 40 is out of bounds"}};
  for (const auto& [keys, error] : cases) {
    EXPECT_THAT(errors_of(load_map(keys, {{"rows.txt", "."}})), HasSubstr(error));
  }
}

TEST(MapTable, APathStartsAtTheFileThatNamesIt) {
  const Folder folder{
      {"war/battle.toml", "include = '../maps/vale.toml'\n" + scenario_with_map("")},
      {"maps/vale.toml", "[map]\ntiles = 'art\\Rows.TXT'\n" + kRowsLegend},
      {"maps/art/Rows.TXT", ".#"},
      {"war/other.txt", "~."}};
  EXPECT_EQ(grounds_in(load_in(folder, "war/battle.toml")), "open rock");
  EXPECT_EQ(grounds_in(load_in(folder, "war/battle.toml", {"map.tiles=other.txt"})), "water open");
  EXPECT_EQ(grounds_in(load_in(folder, "war/battle.toml", {"map.tiles='../maps/art/Rows.TXT'"})),
            "open rock");
}

TEST(MapTable, AScenarioGivenAsTextReachesNoFile) {
  const std::string real = std::filesystem::absolute("CMakeLists.txt").string();
  const std::vector<std::string> naming_it{"tiles = '" + real + "'",
                                           kSixTiles + "heights = '" + real + "'"};
  for (const std::string& keys : naming_it) {
    EXPECT_THAT(errors_of(parse_scenario(scenario_with_map(keys))),
                HasSubstr("only a scenario in a file can"));
  }
  EXPECT_EQ(grounds_in(parse_scenario(scenario_with_map(kSixTiles))), kSixGrounds);
}

TEST(MapTable, ARegimentOrSpawnerOutsideTheMapIsRefusedByName) {
  const auto errors_with = [](const std::string& list, const std::string& keys) {
    return errors_of(load_map(kSixTiles + "[[" + list + "]]\nname = 'van'\nteam = 'red'\n" +
                              "type = 'footman'\n" + keys));
  };
  EXPECT_EQ(errors_with("regiments", "at_cm = [149, -99]"), "no error");
  EXPECT_THAT(errors_with("regiments", "at_cm = [151, 0]"),
              HasSubstr("battle.toml:15: regiments[1].at_cm: \"van\" is not all on the map"));
  EXPECT_THAT(errors_with("spawners", "at_cm = [0, 0]\nsize = [1, 4]"),
              HasSubstr("spawners[0].at_cm: \"van\" is not all on the map"));
}

TEST(MapTable, TheManualsFirstExampleLoads) {
  const std::string manual = text_of("docs/maps.md");
  const std::size_t start = manual.find("rules_version = 2\n");
  const std::string example = manual.substr(start, manual.find("```", start) - start);
  EXPECT_EQ(scenario_of(parse_scenario(example)).map->size_x, 14);
}

TEST(MapGrounds, SevenAreBuiltIn) {
  const std::vector<sim::Ground> expected{{"open", {1'000}},
                                          {"road", {750}},
                                          {"mud", {2'500}},
                                          {"woods", {1'500}, 0, 0, cm(1'000), 400},
                                          {"ford", {2'000}},
                                          {"water", {}, sim::kGroundLayer},
                                          {"rock", {}, sim::kGroundLayer, cm(500)}};
  EXPECT_EQ(scenario_of(load_map(kSixTiles)).map->grounds, expected);
}

TEST(MapGrounds, AChangeKeepsWhatItDoesNotNameAndANewNameAddsAGround) {
  const sim::Map map = scenario_of(load_map(kSixTiles + R"([ground.woods]
cost = { boats = 4 }
cover = 0.25
[ground.water]
blocks = false
cost = 8
[ground.peak]
blocks = ["ground", "air"]
height_cm = 9000
conceals_beyond_cm = 50
[ground.fence]
blocks = true)",
                                            {}, {"layers=boats", "map.legend.#=peak"}))
                           .map.value();
  EXPECT_EQ(map.grounds.at(3), (sim::Ground{"woods", {1'500, 0, 4'000}, 0, 0, cm(1'000), 250}));
  EXPECT_EQ(map.grounds.at(5), (sim::Ground{"water", {8'000}}));
  EXPECT_EQ(map.grounds.at(map.tiles.back()), (sim::Ground{"peak", {}, 3, cm(9'000), cm(50)}));
  EXPECT_EQ(map.grounds.back(), (sim::Ground{"fence", {}, sim::kGroundLayer}));
}

TEST(MapRows, EveryWayOfTypingThemGivesTheSameTiles) {
  for (const char* rows : {"'''\n..#\n~..\n'''", "\"\"\"\r\n    ..#  \r\n\t~..\r\n  \"\"\""}) {
    EXPECT_EQ(grounds_in(load_map(kRowsLegend + "rows = " + rows)), kSixGrounds);
  }
  for (const char* file : {"..#\n~..", "\xef\xbb\xbf..#\r\n~..\r\n\r\n", "\n..#\r~..\r",
                           "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n..#\r\n~..\r\n"}) {
    EXPECT_EQ(grounds_in(load_map(kRowsLegend + "tiles = 'a.txt'", {{"a.txt", file}})),
              kSixGrounds);
  }
  EXPECT_EQ(grounds_in(load_map(R"(legend = { " " = "open", "█" = "rock", "🌊" = "water" }
rows = ["  █", "🌊  "])")),
            kSixGrounds);
}

TEST(MapRows, ALongRowOfDotsIsNotTakenForAKey) {
  std::string row;
  while (row.size() < 4'096) row += ".#";
  EXPECT_EQ(scenario_of(load_map(kRowsLegend + "rows = '''" + row + "'''")).map->size_x, 4'096);
  EXPECT_THAT(errors_of(load_map(kRowsLegend + "rows = \"" + row + ".\"")),
              HasSubstr("row 1 passes the limit of 4096 tiles a side"));

  const std::string endless_key = replaced(row, ".#", "'a'.") + "b = 1";
  for (const char* before : {"", "a = \"\\\"\" # it's\n", "a = '''x''''\n", "a = '\\'\n"}) {
    EXPECT_THAT(errors_of(parse_scenario(before + endless_key)), HasSubstr("too many parts"));
  }
}

TEST(MapRows, MistakesNameTheirRow) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"...\n.T.\nT..", "a.txt: the legend lacks \"T\", which is first in row 2, column 2"},
      {"...\n..", "row 2 has 2 tiles, but row 1 has 3"},
      {"...\n\n...", "row 2 has 0 tiles"},
      {"..\n.\xe9", "row 2 is not UTF-8"},
      {" \n", "there are no rows"}};
  for (const auto& [file, error] : cases) {
    EXPECT_THAT(errors_of(load_map(kRowsLegend + "tiles = 'a.txt'", {{"a.txt", file}})),
                HasSubstr(error));
  }
  EXPECT_THAT(errors_of(load_map(kSixTiles, {}, {"map.legend.ab=mud"})),
              HasSubstr("map.legend.ab: expected one character"));
}

}  // namespace
}  // namespace phalanx::config::test
