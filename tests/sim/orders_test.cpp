#include <gmock/gmock.h>

#include <map>

#include "sim/rules/validate.h"
#include "tests/sim/battles.h"

namespace phalanx::sim {
namespace {

using testing::HasSubstr;

// Red's UIDs 1 to 3 along y, and blue's UID 4 far off.
Scenario three_and_one() {
  Scenario scenario = scenario_of({armed(footman(), sword()), footman()});
  add_block(scenario, kRed, 0, {}, {1, 3}, 500);
  add_block(scenario, kBlue, 1, at_cm(4000, 0));
  return scenario;
}

Order for_uids(std::vector<Uid> uids, Order order) {
  order.units = {.kind = SelectionKind::kUids, .uids = std::move(uids)};
  return order;
}

std::string refusal_of(const World& world, TeamId team, const Order& order) {
  const auto allowed = world.check_order({team, order});
  return allowed ? "allowed" : allowed.error();
}

// The units of each rank, front first, of a formation that faces +y.
std::vector<int> ranks_of(const World& world) {
  std::map<std::int32_t, int, std::greater<>> by_depth;
  const std::int32_t front = extent(positions(world)).max.y;
  for (const Vec2 position : positions(world)) ++by_depth[(position.y - front - cm(50)) / cm(100)];
  std::vector<int> ranks;
  ranks.reserve(by_depth.size());
  for (const auto& [depth, count] : by_depth) ranks.push_back(count);
  return ranks;
}

TEST(Orders, ARectangleAndAUidListAddressOnlyTheirOwnLivingUnits) {
  World world = start(three_and_one());
  Order by_area = order_to(OrderKind::kMove, at_cm(-1000, 0));
  by_area.units = {.kind = SelectionKind::kRectangle,
                   .rectangle_subcm = {at_cm(-10, -10), at_cm(5000, 10)}};
  give(world, kRed, by_area);
  give(world, kRed,
       for_uids({Uid{999}, Uid{3}, Uid{3}}, order_to(OrderKind::kMove, at_cm(1000, 500))));
  run(world, 120);
  EXPECT_EQ(position_of(world, 1), at_cm(0, -500));
  EXPECT_LT(distance_cm(position_of(world, 2), at_cm(-1000, 0)), 2);
  EXPECT_LT(distance_cm(position_of(world, 3), at_cm(1000, 500)), 2);
  EXPECT_EQ(position_of(world, 4), at_cm(4000, 0));
}

TEST(Orders, ThoseForAnotherTeamsUnitsAreRefusedAndIgnored) {
  World world = start(three_and_one());
  const Order move = order_to(OrderKind::kMove, {});
  EXPECT_THAT(refusal_of(world, kRed, for_regiment(2, move)), HasSubstr("belongs to team blue"));
  EXPECT_THAT(refusal_of(world, kRed, for_uids({Uid{1}, Uid{4}}, move)), HasSubstr("unit 4"));
  EXPECT_THAT(refusal_of(world, kRed, for_regiment(1, order_to(OrderKind::kMove, {1 << 30, 0}))),
              HasSubstr("to_cm"));
  EXPECT_THAT(refusal_of(world, TeamId{5}, for_regiment(1, move)), HasSubstr("team"));
  EXPECT_THAT(refusal_of(world, kRed, {.kind = OrderKind::kCustom, .custom_name = "rally"}),
              HasSubstr("rally"));
  world.step({Tick{1}, {{kRed, for_regiment(2, move)}}});
  run(world, 30);
  EXPECT_EQ(position_of(world, 4), at_cm(4000, 0));
}

TEST(Orders, QueuedOnesRunInTurnAndAReplacingOneDropsThem) {
  World world = start(three_and_one());
  const auto queued = [](Vec2 to) {
    return for_regiment(1, {.kind = OrderKind::kMove, .queued = true, .to_subcm = to});
  };
  give(world, kRed, queued(at_cm(-1000, 0)));
  give(world, kRed, queued(at_cm(-1000, 1000)));
  give(world, kRed, queued(at_cm(0, 1000)));
  give(world, kRed, for_uids({Uid{1}}, {.kind = OrderKind::kStop}));
  double nearest_to_corner = 1e9;
  for (int tick = 0; tick < 330; ++tick) {
    world.step();
    nearest_to_corner =
        std::min(nearest_to_corner, distance_cm(position_of(world, 3), at_cm(-1000, 1500)));
  }
  EXPECT_LT(nearest_to_corner, 2);
  EXPECT_LT(distance_cm(position_of(world, 3), at_cm(0, 1500)), 2);
  EXPECT_LT(distance_cm(position_of(world, 1), at_cm(0, -500)), 20);
  EXPECT_EQ(world.state().queued_orders.size(), 0U);
}

TEST(Orders, APatrolGoesToAndFro) {
  World world = start(three_and_one());
  give(world, kRed, for_regiment(1, order_to(OrderKind::kPatrol, at_cm(-600, 0))));
  int ends_reached = 0;
  for (int tick = 0; tick < 300; ++tick) {
    world.step();
    if (distance_cm(position_of(world, 2), at_cm(ends_reached % 2 == 0 ? -600 : 0, 0)) < 2)
      ++ends_reached;
  }
  EXPECT_GE(ends_reached, 4);
}

TEST(Orders, AttackUnitPursuesItsTargetPastOthersUntilItDies) {
  Scenario scenario = three_and_one();
  add_block(scenario, kBlue, 1, at_cm(500, 120));
  add_wall(scenario, at_cm(2500, 0), {100, 1500});
  scenario.regiments[1].order = order_to(OrderKind::kMove, at_cm(4000, 1500));
  World world = start(scenario);
  give(world, kRed, for_uids({Uid{2}}, {.kind = OrderKind::kAttackUnit, .target = Uid{4}}));
  run(world, 750);
  EXPECT_EQ(health_of(world, 4), 0);
  EXPECT_EQ(health_of(world, 5), 100'000);
  EXPECT_FALSE(world.state().units.is_under_way(Slot{1}));
}

TEST(Orders, AUnitThatHoldsWalksBackWhenShovedAndOneThatStoppedDoesNot) {
  for (const OrderKind kind : {OrderKind::kHold, OrderKind::kStop}) {
    UnitType cart = footman();
    cart.radius_subcm = cm(200);
    cart.mass_milli = 100'000;
    Scenario scenario = scenario_of({footman(), cart});
    add_block(scenario, kRed, 0, {}).order = Order{.kind = kind};
    add_block(scenario, kRed, 1, at_cm(-600, 50)).order =
        Order{.kind = OrderKind::kMove, .pathfind = false, .to_subcm = at_cm(1000, 50)};
    World world = start(scenario);
    run(world, 240);
    EXPECT_EQ(distance_cm(position_of(world, 1), {}) < 21, kind == OrderKind::kHold);
  }
}

TEST(Orders, ASeatSpawnsOnlyWhatItsAllowanceCovers) {
  Scenario scenario = three_and_one();
  scenario.types[1].cost = 5;
  scenario.teams[0].spawn = {
      .types = {TypeId{1}}, .area_subcm = Rect::around(at_cm(-2000, 0), cm(500)), .budget = 50};
  World world = start(scenario);
  const auto spawn = [](int type, std::int32_t count, std::int32_t x_cm) {
    return Order{.kind = OrderKind::kSpawn,
                 .to_subcm = at_cm(x_cm, 0),
                 .type = TypeId{type},
                 .count = count};
  };
  EXPECT_THAT(refusal_of(world, kBlue, spawn(1, 1, -2000)), HasSubstr("may not spawn"));
  EXPECT_THAT(refusal_of(world, kRed, spawn(0, 1, -2000)), HasSubstr("may not spawn"));
  EXPECT_THAT(refusal_of(world, kRed, spawn(1, 4, -1500)), HasSubstr("area"));
  EXPECT_THAT(refusal_of(world, kRed, spawn(1, 11, -2000)), HasSubstr("budget"));

  // Each passes the check alone, but the budget covers only the first.
  world.step({Tick{1}, {{kRed, spawn(1, 7, -2000)}, {kRed, spawn(1, 7, -2000)}}});
  EXPECT_EQ(world.state().units.size(), 11U);
  EXPECT_EQ(world.events().size(), 7U);
  give(world, kRed, for_regiment(3, order_to(OrderKind::kMove, at_cm(-4000, 0))));
  run(world, 200);
  EXPECT_LT(position_of(world, 11).x, cm(-3500));
}

TEST(Orders, OnlyAnObstaclesOwnerOrTheScriptMayOpenIt) {
  Scenario scenario = three_and_one();
  add_wall(scenario, at_cm(2000, 0), {100, 600}).owner = kBlue;
  const Order open{.kind = OrderKind::kOpenObstacle, .obstacle = ObstacleId{1}};
  scenario.script.push_back({Tick{10}, kRed, open});
  World world = start(scenario);
  EXPECT_THAT(refusal_of(world, kRed, open), HasSubstr("does not belong"));
  EXPECT_EQ(refusal_of(world, kBlue, open), "allowed");
  run(world, 9);
  EXPECT_EQ(world.state().obstacles.open[Slot{0}], 0);
  world.step();
  EXPECT_EQ(world.state().obstacles.open[Slot{0}], 1);
}

TEST(Formations, EachTakesItsShapeAndFacing) {
  const std::map<Formation, std::vector<int>> shapes{{Formation::kLine, {18, 18}},
                                                     {Formation::kColumn, std::vector(18, 2)},
                                                     {Formation::kWedge, {1, 3, 5, 7, 9, 11}},
                                                     {Formation::kBox, std::vector(6, 6)}};
  for (const auto& [formation, ranks] : shapes) {
    Scenario scenario = scenario_of({footman()});
    add_block(scenario, kRed, 0, {}, {9, 4}).jitter_subcm = cm(8);
    World world = start(scenario);
    give(world, kRed,
         for_regiment(1, {.kind = OrderKind::kSetFormation,
                          .facing_q16 = kFullTurnQ16 / 4,
                          .formation = formation}));
    run(world, 300);
    EXPECT_EQ(ranks_of(world), ranks);
    for (const Slot unit : world.state().units.slots())
      EXPECT_GT(world.state().units.facing[unit].y, kUnitLength - 10);
  }
}

TEST(Formations, OneMarchesInShapeAndClosesItsRanksAfterLosses) {
  UnitType sniper =
      armed(footman(), {.damage_milli = 100'000, .range_subcm = cm(1500), .cooldown_ticks = 10});
  sniper.immovable = true;
  Scenario scenario = scenario_of({footman(), sniper});
  Regiment& regiment = add_block(scenario, kRed, 0, {}, {7, 7});
  regiment.formation = Formation::kBox;
  regiment.order = order_to(OrderKind::kMove, at_cm(0, 3000));
  // The sniper is there from tick 300 to 425, and so takes 13 of them.
  scenario.script = {
      {Tick{300},
       kBlue,
       {.kind = OrderKind::kSpawn, .to_subcm = at_cm(-1000, 3000), .type = TypeId{1}}},
      {Tick{425}, kBlue, {.kind = OrderKind::kSurrender}}};
  World world = start(scenario);
  run(world, 100);
  EXPECT_EQ(ranks_of(world), std::vector(7, 7));
  run(world, 700);
  if (rules_version_under_test() > 1) {
    // It keeps its frontage, and its front rank stays where it was.
    EXPECT_EQ(ranks_of(world), (std::vector{7, 7, 7, 7, 7, 1}));
    EXPECT_NEAR(extent(positions(world)).max.y, cm(3300), cm(20));
    return;
  }
  EXPECT_EQ(ranks_of(world), std::vector(6, 6));
  const Rect formed = extent(positions(world));
  EXPECT_LT(distance_cm(scale(formed.min + formed.max, 1, 2), at_cm(0, 3000)), 25);
  EXPECT_NEAR(formed.max.x - formed.min.x, cm(500), cm(45));
}

TEST(Rules, AScenarioThatAsksForTooMuchIsRefusedByKey) {
  const auto refusal = [](Vec2 size, std::int32_t spacing_cm, std::int32_t cell_size_cm) {
    Scenario scenario = scenario_of({footman()});
    scenario.grid.cell_size_cm = cell_size_cm;
    add_block(scenario, kRed, 0, {}, size, spacing_cm);
    const auto valid = validate(scenario);
    return valid ? "valid" : valid.error().message();
  };
  EXPECT_EQ(refusal({1000, 1000}, 100, 256), "valid");
  EXPECT_EQ(refusal({50, 100}, 0, 256), "valid");
  EXPECT_THAT(refusal({2'000'000, 2'000'000}, 1, 256), HasSubstr("regiments[0].size"));
  EXPECT_THAT(refusal({300, 300}, 0, 256), HasSubstr("overlapping"));
  EXPECT_THAT(refusal({100, 100}, 100, 1), HasSubstr("grid cells"));
  EXPECT_THAT(refusal({50'000, 1}, 100, 256), HasSubstr("outside the world"));
}

}  // namespace
}  // namespace phalanx::sim
