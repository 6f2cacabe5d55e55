#include <gmock/gmock.h>

#include "sim/bots/all_teams.h"
#include "sim/state/troop_state.h"
#include "tests/sim/bots/bench/contest.h"
#include "tests/sim/bots/scenes.h"

namespace phalanx::bots::test {
namespace {

constexpr Options kAllSeeing{.sees_through_fog = true};
const std::string kFacingWest = "facing_deg = 180\n";
const std::string kPalisade = R"(
[[obstacles]]
name = "palisade"
present = false
size_cm = [40, 400]
health = 300
blocks_sight = false
height_cm = 120
)";

// The shipped unit types and tactics, under these tables.
sim::Scenario scene_of(const std::string& tables) {
  sim::Scenario shipped = scenario_of(config::load_scenario("config/scenarios/siege.toml"));
  const std::string types = config::test::text_of("config/scenarios/shared/unit_types.toml");
  sim::Scenario scenario = scenario_of(
      config::parse_scenario("rules_version = 2\n" + types.substr(types.find("[types.")) + tables));
  scenario.types = std::move(shipped.types);
  scenario.combat = shipped.combat;
  return scenario;
}

sim::World scene(const std::string& tables) { return sim::World::create(scene_of(tables)).value(); }

std::vector<sim::Vec2> positions_of(const sim::World& world, int regiment_id) {
  const sim::Units& units = world.state().units;
  std::vector<sim::Vec2> positions;
  for (const sim::Slot unit : units.slots()) {
    if (units.regiment[unit] == regiment_id) positions.push_back(units.position[unit]);
  }
  return positions;
}

sim::Rect extent_of_regiment(const sim::World& world, int regiment_id) {
  const std::vector<sim::Vec2> positions = positions_of(world, regiment_id);
  sim::Rect extent = sim::Rect::around(positions.at(0), 0);
  for (const sim::Vec2 position : positions) extent = extent.joined({position, position});
  return extent;
}

sim::Stance stance_of_first_unit(const sim::World& world) {
  return world.troop_state()->conduct.stance_of(sim::Slot{0});
}

// With a ridge, 4 m high and 20 m wide, whose top runs along x = `top_cm`.
sim::World with_ridge(const std::string& tables, int top_cm) {
  sim::Scenario scenario = scene_of(tables);
  sim::Map& map = scenario.map.emplace(sim::Map{.origin_subcm = {cm(top_cm - 12'500), cm(-12'500)},
                                                .tile_cm = 1'000,
                                                .size_x = 25,
                                                .size_y = 25,
                                                .grounds = {{.name = "open"}}});
  map.tiles.resize(625);
  map.heights = {25, 1, std::vector<std::uint16_t>(25), 0, cm(400)};
  map.heights.levels[12] = 65'535;
  return sim::World::create(std::move(scenario)).value();
}

TEST(Bot, FootAdvancesInThinLinesSideBySideAndIsLetLooseAtCloseQuarters) {
  sim::World world = scene(regiment("red", "footman", -6000, -600, "[6, 6]") +
                           regiment("red", "footman", -6000, 600, "[6, 6]") +
                           regiment("blue", "footman", 3000, 0));
  EXPECT_EQ(order_for(world, kRed, 1).frontage_subcm, cm(1800));
  EXPECT_GE(order_for(world, kRed, 2).to_subcm.y - order_for(world, kRed, 1).to_subcm.y, cm(1800));
  play(world, {kRed}, 360);
  const sim::Rect right = extent_of_regiment(world, 1);
  EXPECT_GT(right.max.y - right.min.y, cm(1500));
  EXPECT_LT(right.max.x - right.min.x, cm(500));
  EXPECT_EQ(stance_of_first_unit(world), sim::Stance::kHoldRanks);
  play(world, {kRed});
  EXPECT_EQ(stance_of_first_unit(world), sim::Stance::kAggressive);
  EXPECT_EQ(world.winner_name(), "red");
}

TEST(Bot, AttacksARegimentThatItSeesAndNeverAnAlly) {
  const sim::World world =
      scene("[teams.red]\n[teams.green]\nalliance = 'red'\n" + regiment("red", "footman", 0, 0) +
            regiment("green", "footman", -600, 0) + regiment("blue", "footman", 1200, 0));
  const sim::Order order = order_for(world, world.scenario().find_team("red").value(), 1);
  EXPECT_EQ(order.kind, OrderKind::kAttackRegiment);
  EXPECT_EQ(order.target_regiment, sim::RegimentId{3});
}

TEST(Bot, WhatIsHiddenMakesNoDifferenceUnlessTheFogIsLifted) {
  const auto after_blue_moves_to = [](int y_cm) {
    sim::World world =
        scene(regiment("red", "footman", 0, 0) + regiment("blue", "footman", 9000, 0));
    world.step({sim::Tick{1},
                {{kBlue,
                  {.kind = OrderKind::kMove,
                   .units = {.kind = sim::SelectionKind::kRegiment, .regiment = sim::RegimentId{2}},
                   .to_subcm = {cm(9000), cm(y_cm)}}}}});
    while (world.tick() < sim::Tick{300}) world.step();
    return world;
  };
  const sim::World north = after_blue_moves_to(4000);
  const sim::World south = after_blue_moves_to(-4000);
  EXPECT_EQ(choose_orders(north, kRed), choose_orders(south, kRed));
  EXPECT_EQ(order_for(north, kRed, 1).to_subcm, (sim::Vec2{cm(9000), 0}));
  EXPECT_GT(order_for(north, kRed, 1, kAllSeeing).to_subcm.y, cm(2000));
  EXPECT_LT(order_for(south, kRed, 1, kAllSeeing).to_subcm.y, cm(-2000));
}

TEST(Bot, FindsAnEnemyWhoHasLeftHisCampAndStragglersFarOutOfSight) {
  for (const std::string& blue :
       {regiment("blue", "footman", 0, 0, "[2, 2]\nspacing_cm = 12000"),
        regiment("blue", "footman", 8000, 0, "[2, 2]") + "order = { to_cm = [6000, -9000] }\n"}) {
    sim::World world = scene(regiment("red", "footman", 0, 0) + blue);
    play(world, {kRed});
    EXPECT_EQ(world.winner_name(), "red") << blue;
  }
}

TEST(Bot, ArchersShootTheRegimentThatTheyHurtMost) {
  const sim::World world =
      scene(regiment("red", "archer", 0, 0) + regiment("blue", "footman", 2500, -800) +
            regiment("blue", "spearman", 3200, 800));
  EXPECT_EQ(order_for(world, kRed, 1).target_regiment, sim::RegimentId{3});
}

TEST(Bot, ArchersTakeHighGroundNearTheirPlace) {
  const std::string armies =
      regiment("red", "archer", -9000, 0) + regiment("blue", "footman", 0, 0);
  const sim::Order on_the_flat = order_for(scene(armies), kRed, 1, kAllSeeing);
  EXPECT_NEAR(on_the_flat.to_subcm.x, cm(-3150), cm(100));
  const sim::Order by_a_ridge = order_for(with_ridge(armies, -2150), kRed, 1, kAllSeeing);
  EXPECT_NEAR(by_a_ridge.to_subcm.x, cm(-2150), cm(100));
}

TEST(Bot, FootOnARidgeLetsTheEnemyClimb) {
  const std::string armies = regiment("red", "footman", 0, 0) +
                             regiment("blue", "footman", 2700, 0) +
                             "order = { kind = 'attack_move', to_cm = [0, 0] }\n";
  const auto order_after_a_second = [](sim::World world) {
    while (world.tick() < sim::Tick{30}) world.step();
    return order_for(world, kRed, 1).kind;
  };
  EXPECT_EQ(order_after_a_second(with_ridge(armies, 0)), OrderKind::kHold);
  EXPECT_EQ(order_after_a_second(scene(armies)), OrderKind::kAttackMove);
}

TEST(Bot, SpearmenHaltToBraceAgainstRiders) {
  sim::World world =
      scene(regiment("red", "spearman", 0, 0) + regiment("blue", "cavalry", 3000, 0, "[2, 5]") +
            "order = { kind = 'attack_move', to_cm = [0, 0] }\n");
  while (world.tick() < sim::Tick{30}) world.step();
  EXPECT_EQ(order_for(world, kRed, 1).kind, OrderKind::kHold);
}

TEST(Bot, RidersGoRoundSpearsToReachTheArchers) {
  sim::World world = scene(
      regiment("red", "cavalry", -2200, 300, "[2, 5]") +
      regiment("blue", "spearman", 0, 0, "[3, 20]") + kFacingWest + "stance = 'hold_fire'\n" +
      regiment("blue", "archer", 2000, 0, "[2, 10]") + kFacingWest + "stance = 'hold_fire'\n");
  while (positions_of(world, 3).size() == 20 && world.tick() < sim::Tick{900})
    play(world, {kRed}, raw(world.tick()) + 1, kAllSeeing);
  EXPECT_LT(positions_of(world, 3).size(), 20U);
  EXPECT_EQ(positions_of(world, 2).size(), 60U);
  EXPECT_EQ(positions_of(world, 1).size(), 10U);
}

TEST(Bot, RidersChargeTheBackOfFootThatIsFighting) {
  sim::Scenario scenario = scene_of(regiment("red", "cavalry", -3000, 1500, "[2, 3]") +
                                    regiment("red", "footman", -100, 0, "[2, 16]") +
                                    regiment("blue", "spearman", 110, 0, "[2, 16]") + kFacingWest +
                                    "order = { kind = 'hold' }\n");
  for (sim::UnitType& type : scenario.types) type.health_milli *= 20;
  sim::World world = sim::World::create(std::move(scenario)).value();
  play(world, {}, 30);
  while (world.tick() < sim::Tick{900}) {
    play(world, {kRed}, raw(world.tick()) + 1);
    for (const sim::Event& event : world.events()) {
      if (event.kind != sim::EventKind::kHit || raw(event.source) > 6) continue;
      const sim::Units& units = world.state().units;
      EXPECT_GT(units.position[units.find(event.source).value()].x, event.at_subcm.x);
      return;
    }
  }
  FAIL() << "they never struck";
}

TEST(Bot, RamsGoForTheGateWhileFootWaitsAndDefendersHold) {
  const sim::World world =
      scene("[victory]\nat_time_limit = 'defender'\ndefender = 'blue'\n" + kGateInAWall +
            regiment("red", "ram", -3000, 0, "[1, 1]") + regiment("red", "footman", -5000, 0) +
            regiment("blue", "footman", 3000, 0));
  const sim::TeamId red = world.scenario().find_team("red").value();
  EXPECT_EQ(order_for(world, red, 1).kind, OrderKind::kAttackObstacle);
  EXPECT_EQ(order_for(world, red, 1).obstacle, sim::ObstacleId{1});
  EXPECT_EQ(order_for(world, red, 2).kind, OrderKind::kHold);
  EXPECT_EQ(order_for(world, world.scenario().find_team("blue").value(), 3).kind, OrderKind::kHold);
}

TEST(Bot, BreaksIntoARingThatWasBuiltDuringPlay) {
  std::string ring = kPalisade;
  for (const char* place : {"[3810, 0]", "[4190, 0]", "[4000, 190], facing_deg = 90",
                            "[4000, -190], facing_deg = 90"}) {
    ring += std::string("[[script]]\nat_s = 1\nteam = 'blue'\n") +
            "order = { kind = 'place_obstacle', obstacle = 'palisade', to_cm = " + place + " }\n";
  }
  const std::string walled_in = regiment("blue", "footman", 4000, 0, "[1, 1]") + ring;
  for (const std::string& red :
       {regiment("red", "footman", 0, 0), regiment("red", "ram", 0, 0, "[1, 1]")}) {
    sim::World world = scene(red + walled_in);
    play(world, {kRed}, 2'700);
    EXPECT_EQ(world.winner_name(), "red") << red;
    EXPECT_LT(world.state().obstacles.size(), 4U) << red;
  }
}

TEST(Bot, BuildsAScreenInFrontOfItsArchersWithinItsAllowance) {
  sim::World world =
      scene("[teams.red]\nspawn = { obstacles = 'palisade', budget = 3 }\n" + kPalisade +
            regiment("red", "archer", 0, 0, "[2, 24]") + regiment("blue", "spearman", 4400, 0) +
            "order = { kind = 'attack_move', to_cm = [0, 0] }\n");
  play(world, {kRed}, 300);
  const sim::Obstacles& walls = world.state().obstacles;
  ASSERT_EQ(walls.size(), 3U);
  for (const sim::Slot wall : walls.slots()) {
    EXPECT_GT(walls.position[wall].x, cm(200));
    EXPECT_LT(walls.position[wall].x, cm(1500));
  }
}

TEST(Bot, DefendersCloseTheirGateWhenTheEnemyComesInSight) {
  sim::World world = world_in_file("config/scenarios/siege.toml", {"obstacles.gate.open=true"});
  play(world, {world.scenario().find_team("blue").value()}, 60);
  EXPECT_EQ(world.state().obstacles.open[sim::Slot{0}], 0);
}

TEST(Bot, APolygonalGateIsWhereItsPointsAreAndNotAtTheirOrigin) {
  sim::World world = scene(
      regiment("red", "footman", 19'000, 0, "[2, 2]") + regiment("blue", "footman", 20'500, 0) +
      "[victory]\nat_time_limit = 'defender'\ndefender = 'blue'\n"
      "[[obstacles]]\nowner = 'blue'\nopen = true\n"
      "points_cm = [[19950, -300], [20050, -300], [20050, 300], [19950, 300]]\n");
  play(world, {kBlue}, 60);
  EXPECT_EQ(world.state().obstacles.open[sim::Slot{0}], 0);
}

TEST(Bot, OpensItsOwnGateToSally) {
  sim::World world = scene(regiment("red", "footman", -4000, 0, "[2, 2]") +
                           regiment("blue", "footman", 1500, 0) + kGateInAWall);
  play(world, {kBlue}, 60);
  EXPECT_EQ(world.state().obstacles.open[sim::Slot{0}], 1);
  play(world, {kBlue});
  EXPECT_EQ(world.winner_name(), "blue");
}

TEST(Bot, DoesNotRepeatOrdersThatAreBeingCarriedOut) {
  sim::World world = scene(regiment("red", "footman", 0, 0) + regiment("blue", "footman", 9000, 0));
  play(world, {kRed}, 1);
  while (world.tick() < sim::Tick{300}) {
    ASSERT_THAT(choose_orders(world, kRed), testing::IsEmpty()) << raw(world.tick());
    world.step();
  }
}

TEST(Bot, RegimentsOfALargeArmyTakeTurnsWithinTheLimitOnOrders) {
  std::string tables;
  for (int i = 0; i < 100; ++i) tables += regiment("red", "footman", 0, 300 * i, "[1, 1]");
  sim::World world = scene(tables + regiment("blue", "footman", 9000, 0));
  EXPECT_EQ(choose_orders(world, kRed).size(), kMaxOrdersPerCall);
  while (world.tick() < sim::Tick{30}) world.step();
  EXPECT_EQ(order_for(world, kRed, 100).kind, OrderKind::kAttackMove);
}

TEST(Bot, GivesTheSameOrdersInARestoredWorld) {
  sim::World world = world_in_file("tests/sim/bots/bench/mirrored_armies.toml");
  for (int tick = 150; tick <= 900; tick += 150) {
    play(world, {kRed, kBlue}, tick);
    const sim::World restored = sim::World::restore(world.scenario(), world.snapshot()).value();
    EXPECT_EQ(input_of_bots(restored), input_of_bots(world)) << tick;
  }
}

// `./dev bench bots` plays 100 from each side.
TEST(Bot, UnderFogBeatsThatOfVersion1FromEitherSide) {
  for (const sim::TeamId side : {kRed, kBlue}) EXPECT_GE(wins_against_version_1(side, {}, 10), 7);
}

TEST(Bot, TwoOfThemFightTheShippedBattlesToAFinish) {
  for (const std::string name : {"skirmish_1k", "field_battle", "siege", "horde", "two_on_two"}) {
    sim::World world = world_in_file("config/scenarios/" + name + ".toml");
    std::vector<sim::TeamId> teams(world.scenario().teams.size());
    for (int team = 0; team < std::ssize(teams); ++team) teams[team] = sim::TeamId{team};
    play(world, teams);
    EXPECT_NE(world.outcome().ending, sim::Ending::kTimeLimit) << name;
    EXPECT_NE(world.winner_name(), std::nullopt) << name;
  }
}

}  // namespace
}  // namespace phalanx::bots::test
