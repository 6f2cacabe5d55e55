#include <algorithm>

#include "sim/state/troop_state.h"
#include "sim/terrain/obstacle_map.h"
#include "tests/sim/battles.h"

namespace phalanx::sim {
namespace {

bool any_inside_a_wall(const World& world) {
  const auto map = world.obstacle_map();
  return std::ranges::any_of(positions(world), [&](Vec2 position) {
    return map->blocks_walk(position, position, cm(39), kGroundLayer);
  });
}

int units_under_way(const World& world) {
  int count = 0;
  for (const Slot unit : world.state().units.slots())
    count += world.state().units.is_under_way(unit) ? 1 : 0;
  return count;
}

// Steps until all have arrived, with nobody in a wall on the way.
void march(World& world, int most_ticks) {
  for (int tick = 0; tick < most_ticks && (tick == 0 || units_under_way(world) > 0); tick += 10) {
    run(world, 10);
    ASSERT_FALSE(any_inside_a_wall(world)) << tick;
  }
  EXPECT_EQ(units_under_way(world), 0);
}

Scenario one_walker(Vec2 from, Vec2 to, const UnitType& type = footman()) {
  Scenario scenario = scenario_of({type});
  add_block(scenario, kRed, 0, from).order = order_to(OrderKind::kMove, to);
  return scenario;
}

// A closed square of 20 m around the origin, whose west side is obstacle 1.
void add_pen(Scenario& scenario) {
  add_wall(scenario, at_cm(-1000, 0), {50, 2050});
  add_wall(scenario, at_cm(1000, 0), {50, 2050});
  add_wall(scenario, at_cm(0, -1000), {2050, 50});
  add_wall(scenario, at_cm(0, 1000), {2050, 50});
}

TEST(Navigation, TwoThousandUnitsGetThroughASixMetreGate) {
  Scenario scenario = scenario_of({footman()});
  add_block(scenario, kRed, 0, at_cm(-3000, 0), {40, 50}).order =
      order_to(OrderKind::kMove, at_cm(3500, 0));
  add_wall(scenario, at_cm(0, 10'300), {100, 20'000});
  add_wall(scenario, at_cm(0, -10'300), {100, 20'000});
  World world = start(scenario);
  march(world, 4500);
  const Rect reached = extent(positions(world));
  EXPECT_GT(reached.min.x, cm(1000));
  EXPECT_LT(reached.max.x, cm(6000));
  EXPECT_LT(reached.max.y - reached.min.y, cm(5600));
}

TEST(Navigation, TwoThousandUnitsGetOutOfAUShapedTrapOnOneSharedField) {
  Scenario scenario = scenario_of({footman()});
  add_block(scenario, kRed, 0, at_cm(-2300, 0), {40, 50}).order =
      order_to(OrderKind::kMove, at_cm(4000, 0));
  add_wall(scenario, {}, {100, 6100});
  add_wall(scenario, at_cm(-2500, 3000), {5000, 100});
  add_wall(scenario, at_cm(-2500, -3000), {5000, 100});
  World world = start(scenario);
  run(world, 30);
  const auto ways = [&] {
    return world.troop_state() != nullptr ? world.troop_state()->paths.size()
                                          : world.state().routes.size();
  };
  EXPECT_EQ(ways(), 1U);
  march(world, 4500);
  EXPECT_GT(extent(positions(world)).min.x, cm(1500));
  run(world, 100);
  EXPECT_EQ(ways(), 0U);
}

TEST(Navigation, AWideBodyTakesTheGapThatFitsIt) {
  const auto crossing_y_cm = [](std::int32_t radius_cm) {
    UnitType type = footman();
    type.radius_subcm = cm(radius_cm);
    Scenario scenario = one_walker(at_cm(-1000, 0), at_cm(1000, 0), type);
    add_wall(scenario, at_cm(0, 1100), {100, 2000});
    add_wall(scenario, at_cm(0, -5100), {100, 10'000});
    World world = start(scenario);
    for (int tick = 0; tick < 600 && position_of(world, 1).x < 0; ++tick) world.step();
    const std::int32_t y_cm = position_of(world, 1).y / kSubcmPerCm;
    march(world, 600);
    EXPECT_LT(distance_cm(position_of(world, 1), at_cm(1000, 0)), 2);
    return y_cm;
  };
  EXPECT_EQ(crossing_y_cm(40), 0);
  EXPECT_GT(crossing_y_cm(150), 2200);
}

TEST(Navigation, SlowGroundIsSkirtedWhenThatIsQuickerAndSlowsThoseWhoCrossIt) {
  const auto ticks_to_arrive = [](bool pathfind) {
    Scenario scenario = one_walker(at_cm(-2000, 0), at_cm(2000, 0));
    scenario.regiments[0].order->pathfind = pathfind;
    scenario.terrain.push_back({.shape = {.radius_subcm = cm(800)}, .cost_milli = 4'000});
    World world = start(scenario);
    march(world, 1500);
    EXPECT_LT(distance_cm(position_of(world, 1), at_cm(2000, 0)), 2);
    return raw(world.tick());
  };
  EXPECT_NEAR(ticks_to_arrive(false), (2400 + 4 * 1600) * 30.0 / 400, 40);
  EXPECT_LT(ticks_to_arrive(true), 400);
}

TEST(Navigation, AnUnreachableGoalMeansTheNearestPointUntilAWayOpens) {
  Scenario scenario = one_walker(at_cm(-3000, 0), at_cm(700, 200));
  add_pen(scenario);
  scenario.obstacles[0].owner = kRed;
  World world = start(scenario);
  march(world, 900);
  EXPECT_LT(distance_cm(position_of(world, 1), at_cm(1065, 200)), 30);

  give(world, kRed, {.kind = OrderKind::kOpenObstacle, .obstacle = ObstacleId{1}});
  march(world, 900);
  EXPECT_LT(distance_cm(position_of(world, 1), at_cm(700, 200)), 2);
}

TEST(Navigation, AGroupSentIntoARockGathersAtItAndRests) {
  Scenario scenario = scenario_of({footman()});
  add_block(scenario, kRed, 0, at_cm(-3000, 0), {8, 8}).order =
      order_to(OrderKind::kMove, at_cm(-200, 0));
  scenario.obstacles.push_back({.shape = {.radius_subcm = cm(1000)}});
  World world = start(scenario);
  march(world, 1200);
  for (const Vec2 position : positions(world)) EXPECT_LT(distance_cm(position, {}), 1800);
}

TEST(Navigation, UnitsReachTheirOwnPlacesBehindAPillarNearTheGoal) {
  Scenario scenario = scenario_of({footman()});
  add_block(scenario, kRed, 0, at_cm(-4000, 0), {3, 3}, 900).order = order_to(OrderKind::kMove, {});
  scenario.obstacles.push_back({.shape = {.at_subcm = at_cm(450, 0), .radius_subcm = cm(250)}});
  World world = start(scenario);
  const std::vector<Vec2> before = positions(world);
  march(world, 900);
  for (std::size_t index = 0; index < before.size(); ++index) {
    EXPECT_LT(distance_cm(positions(world)[index], before[index] + at_cm(4000, 0)), 60) << index;
  }
}

TEST(Navigation, PathsFollowAWallThatIsPlacedAndThenDestroyed) {
  Scenario scenario = one_walker(at_cm(-2000, 0), at_cm(2000, 0));
  add_wall(scenario, {}, {100, 6000}).present = false;
  scenario.teams[0].spawn = {.obstacles = {ObstacleId{1}}, .budget = 1};
  World world = start(scenario);
  give(world, kRed,
       {.kind = OrderKind::kPlaceObstacle, .to_subcm = at_cm(0, -1000), .obstacle = ObstacleId{1}});
  run(world, 90);
  const std::int32_t detour_y = position_of(world, 1).y;
  EXPECT_GT(detour_y, cm(500));

  give(world, kRed, {.kind = OrderKind::kDestroyObstacle, .obstacle = ObstacleId{2}});
  run(world, 60);
  EXPECT_LT(position_of(world, 1).y, detour_y);
  march(world, 300);
  EXPECT_LT(distance_cm(position_of(world, 1), at_cm(2000, 0)), 2);
}

TEST(Navigation, UnitsUnderAGateThatClosesStepOutOfIt) {
  Scenario scenario = scenario_of({footman()});
  add_block(scenario, kRed, 0, {}, {3, 6});
  Obstacle& gate = add_wall(scenario, {}, {300, 600});
  gate.open = true;
  gate.owner = kRed;
  add_wall(scenario, at_cm(0, 1300), {300, 2000});
  add_wall(scenario, at_cm(0, -1300), {300, 2000});
  World world = start(scenario);
  give(world, kRed, {.kind = OrderKind::kCloseObstacle, .obstacle = ObstacleId{1}});
  run(world, 90);
  EXPECT_FALSE(any_inside_a_wall(world));
}

TEST(Navigation, AFieldIsReadyAfterAsManyTicksAsItsCellsTakeOfTheBudget) {
  if (rules_version_under_test() > 1) GTEST_SKIP() << "later versions have no flow fields";
  const auto ready_tick = [](std::int32_t work_cells_per_tick) {
    Scenario scenario = one_walker(at_cm(-3000, 0), at_cm(3000, 0));
    add_pen(scenario);
    scenario.navigation.work_cells_per_tick = work_cells_per_tick;
    World world = start(scenario);
    world.step();
    return world.state().routes.ready_tick[Slot{0}];
  };
  // The pen and its rim are 50 cells across.
  EXPECT_EQ(ready_tick(2500), 2);
  EXPECT_EQ(ready_tick(1024), 4);
}

TEST(Movement, AGroupArrivesWithItsOffsetsKeptAndThenIsPerfectlyStill) {
  Scenario scenario = scenario_of({footman()});
  Regiment& regiment = add_block(scenario, kRed, 0, {}, {10, 10});
  regiment.jitter_subcm = cm(8);
  regiment.order = order_to(OrderKind::kMove, at_cm(2000, -700));
  World world = start(scenario);
  const std::vector<Vec2> before = positions(world);
  run(world, 210);
  const std::vector<Vec2> after = positions(world);
  for (std::size_t index = 0; index < before.size(); ++index) {
    ASSERT_LT(distance_cm(after[index], before[index] + at_cm(2000, -700)), 2);
  }
  run(world, 30);
  EXPECT_TRUE(positions(world) == after);
}

TEST(Movement, RegimentsSentToOneSpotComeToRestAroundIt) {
  Scenario scenario = scenario_of({footman()});
  for (const Vec2 from : {at_cm(-2000, 0), at_cm(2000, 300), at_cm(0, 2500)}) {
    Regiment& regiment = add_block(scenario, kRed, 0, from, {12, 12});
    regiment.jitter_subcm = cm(8);
    regiment.order = order_to(OrderKind::kMove, {});
  }
  scenario.regiments[0].formation = scenario.regiments[1].formation = Formation::kBox;
  World world = start(scenario);
  run(world, 1500);
  const std::vector<Vec2> after = positions(world);
  run(world, 30);
  EXPECT_TRUE(positions(world) == after);
  for (const Vec2 position : after) EXPECT_LT(distance_cm(position, {}), 2000);
}

TEST(Movement, ColumnsWithAvoidancePassThroughEachOthersGaps) {
  const auto worst_contact_cm = [](bool avoidance) {
    UnitType type = footman();
    type.avoidance = avoidance;
    Scenario scenario = scenario_of({type});
    for (const int side : {-1, 1}) {
      add_block(scenario, side < 0 ? kRed : kBlue, 0, at_cm(side * 2500, 0), {20, 5}, 200).order =
          order_to(OrderKind::kMove, at_cm(-side * 2500, 0));
    }
    World world = start(scenario);
    double worst = 0;
    for (int tick = 0; tick < 480; ++tick) {
      world.step();
      worst = std::max(worst, worst_overlap_cm(world, 40));
    }
    // From version 2 on all units look ahead, and these only look more often.
    EXPECT_EQ(units_under_way(world) == 0, avoidance || rules_version_under_test() > 1);
    return worst;
  };
  // From version 2 on each column streams to its right, and there comrades brush.
  EXPECT_LT(worst_contact_cm(true), rules_version_under_test() > 1 ? 2.5 : 1);
  EXPECT_GT(worst_contact_cm(false), 1);
}

}  // namespace
}  // namespace phalanx::sim
