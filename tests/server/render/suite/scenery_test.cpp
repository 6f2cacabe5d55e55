#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "server/render/styles/footprints.h"
#include "server/render/styles/scenery_styles.h"
#include "tests/server/render/support/hills.h"
#include "tests/server/render/support/made_up_views.h"
#include "tests/server/render/support/theatre.h"

namespace phalanx::render::test {
namespace {

using sim::bounds::cm;

frames::Picture first_picture(const config::LoadedScenario& loaded, bool outlines) {
  Theatre theatre(loaded);
  RenderView view = view_of(0, {1});
  const sim::Shape& shape = loaded.scenario.obstacles.at(0).shape;
  view.obstacles.push_back({.id = 1, .position = shape.at_subcm, .angle_q16 = shape.angle_q16});
  theatre.show(std::move(view));
  Watcher& watcher = theatre.add_watcher({.outlines = outlines});
  EXPECT_TRUE(theatre.poll(watcher));
  return watcher.picture();
}

bool box_holds(const frames::Footprint& box, float x_cm, float y_cm) {
  const float dx = x_cm - box.x_cm;
  const float dy = y_cm - box.y_cm;
  const float cos = std::cos(box.angle_rad);
  const float sin = std::sin(box.angle_rad);
  return std::abs(cos * dx + sin * dy) <= box.half_x_cm &&
         std::abs(cos * dy - sin * dx) <= box.half_y_cm;
}

// An L, which a quarter turn lays along +y and then along -x from (1000, 0).
config::LoadedScenario with_an_l_of(sim::ShapeKind kind) {
  sim::Shape shape{.kind = kind,
                   .at_subcm = {cm(1'000), 0},
                   .radius_subcm = cm(50),
                   .angle_q16 = sim::kFullTurnQ16 / 4,
                   .points_subcm = {{0, 0}, {cm(800), 0}, {cm(800), cm(800)}}};
  if (kind == sim::ShapeKind::kPolygon) {
    shape.points_subcm = {{0, -cm(50)},       {cm(850), -cm(50)}, {cm(850), cm(800)},
                          {cm(750), cm(800)}, {cm(750), cm(50)},  {0, cm(50)}};
  }
  config::LoadedScenario loaded = parse("rules_version = 2\n" + made_up_scenario());
  loaded.scenario.obstacles.push_back({.name = "keep", .shape = shape});
  loaded.scenario.terrain.push_back({.name = "bog", .shape = shape});
  return loaded;
}

TEST(Scenery, AnObstaclesDefaultStyleFollowsItsRulesAndItsName) {
  const auto style_of = [](const sim::Obstacle& obstacle) {
    return make_obstacle_style(obstacle, {}).style;
  };
  const sim::Shape box{.kind = sim::ShapeKind::kBox};
  EXPECT_EQ(style_of({.shape = box}), "wall");
  EXPECT_EQ(style_of({}), "rock");
  EXPECT_EQ(style_of({.name = "Tower"}), "wall");
  EXPECT_EQ(style_of({.shape = box, .health_milli = 1}), "palisade");
  EXPECT_EQ(style_of({.name = "water_gate", .shape = box, .health_milli = 1}), "gate");
  EXPECT_EQ(style_of({.shape = box, .height_subcm = 0, .blocks_missiles = false}), "water");
  EXPECT_EQ(style_of({.name = "moat", .blocks_missiles = false, .blocks_sight = false}), "water");
  EXPECT_EQ(style_of({.name = "river side", .shape = box}), "wall");
}

TEST(Scenery, AStudiosGroundLooksLikeWhatItDoesUnlessItIsGivenALook) {
  const sim::Map map{.grounds = {{.name = "deep", .blocked_layers = sim::kGroundLayer},
                                 {.name = "ruin", .blocked_layers = 1, .height_subcm = cm(300)},
                                 {.name = "corn", .concealment_subcm = cm(500)},
                                 {.name = "river_bridge"},
                                 {.name = "lava", .cost_milli = {3'000}}},
                     .tiles = {0}};
  const frames::Presentation looks{.grounds = {{"lava", {.colour = 0xff0000ff}}}};
  const std::vector<frames::Ground> grounds = make_map(map, looks).layout.grounds;
  std::vector<std::string> styles;
  styles.reserve(grounds.size());
  for (const frames::Ground& ground : grounds) styles.push_back(ground.style);
  EXPECT_THAT(styles, testing::ElementsAre("water", "rock", "woods", "bridge", "mud"));
  EXPECT_EQ(grounds.back().colour, 0xff0000ff);
}

TEST(Scenery, ThePresentationsStylesReachFramesAndRecordings) {
  const std::string things = R"(
    [[obstacles]]
    name = "hedge"
    at_cm = [500, 0]
    size_cm = [100, 400]
    [[terrain]]
    name = "field"
    at_cm = [0, 0]
    radius_cm = 300
    cost = 2
  )";
  const config::LoadedScenario loaded = parse(made_up_scenario(R"(
    obstacles.hedge = { style = "box hedge", colour = "#204020" }
    terrain.field.style = "sand"
  )" + things));
  const frames::Picture picture = first_picture(loaded, false);
  EXPECT_EQ(picture.setup.obstacle_styles.at(picture.obstacles.at(0).style),
            (frames::ShapeStyle{"hedge", "box hedge", frames::colour_from_rgb(0x204020)}));
  EXPECT_EQ(picture.setup.terrain_styles.at(0).style, "sand");
  EXPECT_EQ(frames::read_presentation(frames::write_presentation(loaded.presentation)),
            loaded.presentation);

  const auto slip = config::parse_scenario(made_up_scenario("obstacles.hege.style = 'x'" + things));
  ASSERT_FALSE(slip);
  EXPECT_THAT(to_string(slip.error()), testing::HasSubstr("hedge"));
}

TEST(Scenery, APolygonOrALineComesWholeToAClientThatKnowsOutlines) {
  const frames::Picture picture = first_picture(with_an_l_of(sim::ShapeKind::kLine), true);
  ASSERT_EQ(picture.obstacles.size(), 1U);
  EXPECT_EQ(picture.obstacles[0].footprint.x_cm, 1'000);
  for (const auto& styles : {picture.setup.obstacle_styles, picture.setup.terrain_styles}) {
    EXPECT_EQ(styles.at(0).outline_cm, (std::vector<frames::Point>{{0, 0}, {800, 0}, {800, 800}}));
    EXPECT_EQ(styles.at(0).line_width_cm, 100);
  }
}

TEST(Scenery, APolygonOrALineComesToOtherClientsAsBoxesThatLeaveItsHollowOpen) {
  for (const sim::ShapeKind kind : {sim::ShapeKind::kLine, sim::ShapeKind::kPolygon}) {
    const frames::Picture picture = first_picture(with_an_l_of(kind), false);
    EXPECT_THAT(picture.obstacles, testing::Each(testing::Field(&frames::Obstacle::id, 1)));
    const auto check = [](const auto& things) {
      const auto covered = [&](float x_cm, float y_cm) {
        return std::ranges::any_of(
            things, [&](const auto& thing) { return box_holds(thing.footprint, x_cm, y_cm); });
      };
      EXPECT_TRUE(covered(1'000, 100) && covered(1'000, 800) && covered(300, 800));
      EXPECT_FALSE(covered(600, 400) || covered(1'200, 400));
    };
    check(picture.obstacles);
    check(picture.setup.terrain);
  }
}

TEST(Scenery, BoxesKeepToTheirLimit) {
  sim::Shape comb{.kind = sim::ShapeKind::kLine, .radius_subcm = cm(10)};
  for (std::int32_t i = 0; i < 1'023; ++i) comb.points_subcm.push_back({cm(i), cm(i % 2 * 500)});
  EXPECT_EQ(boxes_covering(comb, 16).size(), 16U);
  comb.kind = sim::ShapeKind::kPolygon;
  comb.points_subcm.push_back({cm(500), -cm(1)});
  EXPECT_EQ(boxes_covering(comb, 16).size(), 1U);
}

bool fog_is_clear_at(const frames::Fog& fog, double x_cm, double y_cm) {
  const double column = std::floor((x_cm - fog.grid.origin_x_cm) / fog.grid.cell_cm);
  const double row = std::floor((y_cm - fog.grid.origin_y_cm) / fog.grid.cell_cm);
  return column >= 0 && row >= 0 && column < fog.grid.columns && row < fog.grid.rows &&
         fog.seen[static_cast<std::size_t>(row * fog.grid.columns + column)] != 0;
}

TEST(FogInFrames, LiesBeyondSightAndBehindWallsAndFollowsTheUnits) {
  Battle battle(R"(
    [types.scout]
    radius_cm = 40
    speed_cm_s = 1000
    sight_cm = 2000
    [[regiments]]
    team = "red"
    type = "scout"
    at_cm = [0, 0]
    order = { kind = "move", to_cm = [0, -3000] }
    [[regiments]]
    team = "blue"
    type = "scout"
    at_cm = [9000, 0]
    [[obstacles]]
    at_cm = [600, 0]
    size_cm = [100, 600]
  )");
  Watcher& red = battle.add_watcher({.fog = true}, sim::TeamId{0});
  Watcher& spectator = battle.add_watcher({.fog = true});
  ASSERT_TRUE(battle.poll(red) && battle.poll(spectator));
  EXPECT_THAT(spectator.picture().fog.seen, testing::IsEmpty());
  const frames::Fog& fog = red.picture().fog;
  EXPECT_TRUE(fog_is_clear_at(fog, -1'800, 0) && fog_is_clear_at(fog, 0, 1'800));
  EXPECT_FALSE(fog_is_clear_at(fog, 1'200, 0) || fog_is_clear_at(fog, -1'600, -1'600) ||
               fog_is_clear_at(fog, 9'000, 0));

  int surveys = 0;
  for (int tick = 0; tick < 60; ++tick) {
    battle.step();
    if (battle.poll(red) && frames::read_frame(red.last_frame)->fog) ++surveys;
  }
  EXPECT_THAT(surveys, testing::AllOf(testing::Ge(3), testing::Le(5)));
  // In a pause it catches up, and then the stream falls silent.
  battle.now += std::chrono::seconds(1);
  while (battle.poll(red)) battle.now += std::chrono::seconds(1);
  const double y_cm = battle.world.state().units.position.y[sim::Slot{0}] / 256.0;
  EXPECT_TRUE(fog_is_clear_at(fog, 0, y_cm - 1'850));
  EXPECT_FALSE(fog_is_clear_at(fog, 0, y_cm + 2'150));
}

TEST(FogInFrames, LiesBehindAHill) {
  config::LoadedScenario loaded = parse(R"(
    rules_version = 2
    types.scout = { radius_cm = 40, sight_cm = 3000 }
    regiments = [{ team = "red", type = "scout", at_cm = [0, 0] }]
  )");
  // A bank 4 m high runs along x = 10 m.
  sim::Heights& heights = loaded.scenario.map.emplace(hilly_map(60, 60)).heights;
  heights = {.size_x = 15,
             .size_y = 1,
             .levels = std::vector<std::uint16_t>(15),
             .highest_subcm = cm(400)};
  heights.levels[9] = heights.levels[10] = 65'535;
  Battle battle(loaded);
  Watcher& red = battle.add_watcher({.fog = true}, sim::TeamId{0});
  ASSERT_TRUE(battle.poll(red));
  EXPECT_TRUE(fog_is_clear_at(red.picture().fog, -2'000, 0));
  EXPECT_TRUE(fog_is_clear_at(red.picture().fog, 700, 0));
  EXPECT_FALSE(fog_is_clear_at(red.picture().fog, 2'000, 0));
}

}  // namespace
}  // namespace phalanx::render::test
