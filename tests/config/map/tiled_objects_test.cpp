#include <gmock/gmock.h>

#include "tests/config/loading.h"
#include "tests/config/map/folder.h"

namespace phalanx::config::test {
namespace {

using sim::bounds::cm;
using testing::HasSubstr;

constexpr const char* kKeep = "tests/fixtures/maps/keep.toml";

// What the keep's map holds, at 25 cm a pixel.
constexpr const char* kKeepByHand = R"(name = "keep"
rules_version = 2
types.footman.radius_cm = 40
areas.yard = [2000, 800, 2800, 1200]
obstacles = [
  { name = "gate", at_cm = [1500, 800], size_cm = [800, 200], angle_deg = -90, health = 250.5, blocks_sight = false, owner = "blue" },
  { at_cm = [200, 1400], radius_cm = 200 },
  { shape = "polygon", at_cm = [2400, 400], points_cm = [[0, 0], [400, 0], [0, 200]] },
  { shape = "line", at_cm = [800, 0], angle_deg = 90, thickness_cm = 400, points_cm = [[0, 0], [400, 0], [400, -200]] },
  { at_cm = [1000, 1300], size_cm = [400, 200], height_cm = 120 },
]
regiments = [
  { name = "van", team = "red", type = "footman", at_cm = [400, 800], size = [2, 3], facing_deg = 90, order = { kind = "attack_move", to_cm = [2400, 1000] } },
  { team = "blue", type = "footman", at_cm = [2600, 800], size = [1, 2], order = { kind = "hold" } },
]
[map]
tile_cm = 400
origin_cm = [0, 0]
legend = { "." = "open", "~" = "water" }
rows = ["......~~", ".......~", "........", "........"]
)";

// A pixel is a centimetre, and pixel (0, 0) of the layer is the origin.
LoadResult load_objects(const std::string& objects) {
  return load_map("tiles = 'a.tmx'\norigin_cm = [-100, -3900]",
                  {{"a.tmx", R"(<map width="40" height="40" tilewidth="100" tileheight="100">
                     <objectgroup offsetx="100" offsety="100">)" +
                                 objects + "</objectgroup></map>"}});
}

std::string regiment_with(const std::string& properties, const std::string& attributes = "") {
  return R"(<object id="7" type="regiment" x="500" y="500" )" + attributes +
         R"(><properties><property name="team" value="red"/><property name="type" value="footman"/>)" +
         properties + "</properties></object>";
}

TEST(TiledObjects, GiveTheSameScenarioAsTablesInToml) {
  const sim::Scenario by_hand = scenario_of(parse_scenario(kKeepByHand));
  for (const char* file : {"map.tiles=keep.tmx", "map.tiles=keep.tmj"}) {
    const LoadResult loaded = load_scenario(kKeep, {{file}});
    EXPECT_EQ(scenario_of(loaded).obstacles, by_hand.obstacles) << file;
    EXPECT_EQ(scenario_of(loaded).regiments, by_hand.regiments) << file;
    EXPECT_EQ(scenario_of(loaded), by_hand) << file;
    EXPECT_TRUE(loaded->warnings.empty());
  }
}

TEST(TiledObjects, OverridesReachThemAndTheyFollowOverridesOfTheMap) {
  const sim::Scenario scenario = scenario_of(load_scenario(
      kKeep, {{"regiments.van.size=[3, 1]", "obstacles.gate.open=true", "map.tile_cm=800"}}));
  EXPECT_EQ(scenario.regiments.at(0).size_x, 3);
  EXPECT_EQ(scenario.regiments.at(0).at_subcm, (sim::Vec2{cm(800), cm(1'600)}));
  EXPECT_TRUE(scenario.obstacles.at(0).open);
}

TEST(TiledObjects, ComeAfterTheScenariosOwnAndKeepAnyName) {
  const sim::Scenario scenario =
      scenario_of(load_objects(regiment_with("", R"(name="Ærø's &quot;1st\&quot; = 7")")));
  ASSERT_EQ(scenario.regiments.size(), 2U);
  EXPECT_EQ(scenario.regiments[1].name, R"(Ærø's "1st\" = 7)");
  EXPECT_EQ(scenario.regiments[1].at_subcm, (sim::Vec2{cm(500), cm(-500)}));
}

TEST(TiledObjects, AnOvalBecomesAPolygonAndTerrainAndSpawnersAreClassesToo) {
  const sim::Scenario scenario = scenario_of(load_objects(
      R"(<object class="Terrain" x="100" y="100" width="800" height="200"><ellipse/></object>)" +
      replaced(regiment_with(R"(<property name="waves" value="4"/>)"), "regiment", "spawner")));
  EXPECT_EQ(scenario.spawners.at(0).waves, 4);
  const sim::Shape& oval = scenario.terrain.at(0).shape;
  EXPECT_EQ(oval.at_subcm, (sim::Vec2{cm(500), cm(-200)}));
  ASSERT_EQ(oval.points_subcm.size(), 32U);
  for (const sim::Vec2 point : oval.points_subcm) {
    EXPECT_NEAR(std::hypot(point.x / 400.0, point.y / 100.0), sim::kSubcmPerCm, 0.1);
  }
}

TEST(TiledObjects, AMistakeNamesTheObject) {
  const std::string area = R"(<object id="3" name="hill" type="area" width="5" height="5"/>)";
  const std::vector<std::pair<std::string, std::string>> cases{
      {regiment_with(R"(<property name="sise" value="3"/>)"),
       R"(a.tmx, object 7: regiments[1].sise: unknown key; did you mean "size")"},
      {regiment_with(R"(<property name="size" value="[0, 3]"/>)"),
       "a.tmx, object 7: regiments[1].size[0]: 0 is out of bounds"},
      {regiment_with(R"(<property name="size" value="[2, 3"/>)"),
       R"(a.tmx, object 7: "size": not valid TOML)"},
      {regiment_with(R"(<property name="order.to_cm" type="object" value="0"/>)"),
       R"(object 7: the property "order.to_cm" points at no object)"},
      {regiment_with("", R"(width="300" height="200")"),
       "object 7: the shape gives only its centre"},
      {regiment_with("", "name=\"\xe9\""), R"(object 7: "name": not valid TOML)"},
      {replaced(regiment_with(""), R"(x="500")", R"(x="-500")"),
       "a.tmx, object 7: regiments[1].at_cm: "},
      {replaced(regiment_with(""), R"(x="500")", R"(x="1e12")"), "past the edge of the world"},
      {regiment_with(R"(<property name="ground" value="water"/>)"), "only tiles have a ground"},
      {area + area, R"(object 3: the area "hill" is already taken)"},
      {replaced(area, "width", R"(rotation="30" width)"),
       "must be an upright rectangle with a name"},
      {R"(<object id="4" type="obstacle"><polygon points="0,0 4"/></object>)",
       "object 4: its points are damaged"},
      {R"(<object template="absent.tx"/>)", "absent.tx: no such file"}};
  for (const auto& [objects, error] : cases) {
    EXPECT_THAT(errors_of(load_objects(objects)), HasSubstr(error));
  }
}

TEST(TiledObjects, AShapeWithNoClassOrAMisspeltOneIsLeftOutWithAWarning) {
  const auto warnings_of = [](const std::string& object) {
    const LoadResult loaded = load_objects(object);
    EXPECT_TRUE(scenario_of(loaded).obstacles.empty());
    return loaded->warnings.empty() ? "" : loaded->warnings[0].cause;
  };
  EXPECT_THAT(warnings_of(R"(<object id="2" width="5" height="5"/>)"),
              HasSubstr("object 2: left out"));
  EXPECT_THAT(warnings_of(R"(<object id="2" type="obstacel"/>)"), HasSubstr("object 2: left out"));
  EXPECT_EQ(warnings_of(R"(<object type="chest"/><object><point/></object><object type="obstacle">
    <properties><property name="ignore" value="true"/></properties></object>)"),
            "");
}

TEST(TiledObjects, AreIgnoredIfTheirTemplateIs) {
  const auto obstacles_with = [](const std::string& properties) {
    const std::string pattern = R"(<template><object type="obstacle" width="50" height="50">
      <properties><property name="ignore" value="true"/></properties></object></template>)";
    const std::string map = R"(<map width="40" height="40" tilewidth="100" tileheight="100">
      <objectgroup><object template="a.tx" x="500" y="500"><properties>)" +
                            properties + "</properties></object></objectgroup></map>";
    return scenario_of(load_map("tiles = 'a.tmx'", {{"a.tmx", map}, {"a.tx", pattern}}))
        .obstacles.size();
  };
  EXPECT_EQ(obstacles_with(""), 0U);
  EXPECT_EQ(obstacles_with(R"(<property name="ignore" value="false"/>)"), 1U);
}

}  // namespace
}  // namespace phalanx::config::test
