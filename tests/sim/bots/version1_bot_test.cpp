#include <gmock/gmock.h>

#include "sim/bots/all_teams.h"
#include "tests/sim/bots/scenes.h"

namespace phalanx::bots::test {
namespace {

// A world of the shipped unit types.
sim::World world_of(const std::string& tables) {
  const std::string types = config::test::text_of("config/scenarios/shared/unit_types.toml");
  const std::string text = types.substr(types.find("[types.")) + tables;
  return sim::World::create(scenario_of(config::parse_scenario(text))).value();
}

TEST(Version1Bot, InfantryAttacksTheNearestEnemyAndNeverAnAlly) {
  const sim::World world =
      world_of("[teams.red]\n[teams.green]\nalliance = 'red'\n" + regiment("red", "footman", 0, 0) +
               regiment("green", "footman", 2000, 0) + regiment("blue", "footman", 9000, 0) +
               regiment("blue", "footman", 0, -6000, "[1, 1]"));
  ASSERT_EQ(choose_orders(world, kRed).size(), 1U);
  EXPECT_EQ(order_for(world, kRed, 1).kind, OrderKind::kAttackMove);
  EXPECT_EQ(order_for(world, kRed, 1).to_subcm, (sim::Vec2{0, cm(-6000)}));
}

TEST(Version1Bot, ArchersStopWithinRangeButWellShortOfTheEnemy) {
  const sim::World world =
      world_of(regiment("red", "archer", 0, 0) + regiment("blue", "footman", 9000, 0, "[1, 1]"));
  const std::int32_t gap = cm(9000) - order_for(world, kRed, 1).to_subcm.x;
  EXPECT_THAT(gap, testing::AllOf(testing::Gt(cm(2000)), testing::Lt(cm(4000))));
}

TEST(Version1Bot, ArchersBackAwayFromInfantryThatComesClose) {
  const sim::World world =
      world_of(regiment("red", "archer", 0, 0) + regiment("red", "footman", 0, 2000) +
               regiment("blue", "footman", 800, 0));
  EXPECT_EQ(order_for(world, kRed, 1).kind, OrderKind::kMove);
  EXPECT_LT(order_for(world, kRed, 1).to_subcm.x, cm(-1000));
}

TEST(Version1Bot, CavalryRidesRoundTheNearerFlankThenChargesTheArchers) {
  const std::string lines = regiment("red", "footman", 0, 0) +
                            regiment("blue", "spearman", 5000, 0, "[4, 40]") +
                            regiment("blue", "archer", 7000, 0);
  const sim::Order ride =
      order_for(world_of(lines + regiment("red", "cavalry", 0, -2500)), kRed, 4);
  EXPECT_EQ(ride.kind, OrderKind::kMove);
  EXPECT_LT(ride.to_subcm.y, cm(-3000));
  EXPECT_GT(ride.to_subcm.x, cm(6000));

  const sim::World round_the_flank = world_of(lines + regiment("red", "cavalry", 7000, -4500));
  const sim::Order charge = order_for(round_the_flank, kRed, 4);
  EXPECT_EQ(charge.kind, OrderKind::kAttackUnit);
  const sim::Units& units = round_the_flank.state().units;
  const sim::TypeId victim = units.type_of(units.find(charge.target).value());
  EXPECT_EQ(round_the_flank.scenario().type(victim).name, "archer");
}

TEST(Version1Bot, RamsGoForTheGateWhileInfantryWaitsAndDefendersHold) {
  const sim::World world =
      world_of("[victory]\ndefender = 'blue'\n" + regiment("red", "footman", -3000, 0) +
               regiment("blue", "footman", 1500, 0) + regiment("red", "ram", -1000, 0, "[1, 1]") +
               kGateInAWall);
  EXPECT_EQ(order_for(world, kRed, 1).kind, OrderKind::kHold);
  EXPECT_EQ(order_for(world, kBlue, 2).kind, OrderKind::kHold);
  EXPECT_EQ(order_for(world, kRed, 3).kind, OrderKind::kAttackObstacle);
  EXPECT_EQ(order_for(world, kRed, 3).obstacle, sim::ObstacleId{1});
}

TEST(Version1Bot, InfantryWithoutRamsAttacksTheGateItself) {
  const sim::World world = world_of(regiment("red", "footman", -3000, 0) +
                                    regiment("blue", "footman", 1500, 0) + kGateInAWall);
  EXPECT_EQ(order_for(world, kRed, 1).kind, OrderKind::kAttackObstacle);
}

TEST(Version1Bot, DoesNotRepeatAnOrderThatIsBeingCarriedOut) {
  sim::World world =
      world_of(regiment("red", "footman", 0, 0) + regiment("blue", "footman", 9000, 0));
  world.step({sim::Tick{1}, {{kRed, order_for(world, kRed, 1)}}});
  while (world.tick() < sim::Tick{100}) {
    ASSERT_THAT(choose_orders(world, kRed), testing::IsEmpty());
    world.step();
  }
}

TEST(Version1Bot, CallsUpThoseWhoIdleWhileTheirRegimentFights) {
  sim::World world = world_of(regiment("red", "footman", 0, 0, "[1, 4]\nspacing_cm = 4000") +
                              "order = { kind = 'attack_move', to_cm = [0, 0] }\n" +
                              regiment("blue", "ram", 300, -6000, "[1, 1]"));
  while (world.tick() < sim::Tick{30}) world.step();
  const std::vector<sim::Order> orders = choose_orders(world, kRed);
  ASSERT_EQ(orders.size(), 1U);
  EXPECT_THAT(orders[0].units.uids, testing::ElementsAre(sim::Uid{2}, sim::Uid{3}, sim::Uid{4}));
}

TEST(Version1Bot, RegimentsOfALargeArmyTakeTurns) {
  std::string tables;
  for (int i = 0; i < 100; ++i) tables += regiment("red", "footman", 0, 200 * i, "[1, 1]");
  sim::World world = world_of(tables + regiment("blue", "footman", 9000, 0));
  EXPECT_EQ(choose_orders(world, kRed).size(), kMaxOrdersPerCall);
  while (world.tick() < sim::Tick{30}) world.step();
  EXPECT_EQ(order_for(world, kRed, 100).kind, OrderKind::kAttackMove);
}

TEST(Version1Bot, BeatsAnEqualSideThatStandsStill) {
  std::string armies;
  for (const auto& [team, side] : {std::pair{"red", -1}, {"blue", 1}}) {
    armies += regiment(team, "footman", side * 4000, 0, "[5, 20]") +
              regiment(team, "archer", side * 5200, 0, "[2, 20]") +
              regiment(team, "cavalry", side * 4000, side * 2500, "[3, 5]");
  }
  for (const sim::TeamId bot_team : {kRed, kBlue}) {
    sim::World world = world_of(armies);
    play(world, {bot_team});
    EXPECT_EQ(world.outcome().ending, sim::Ending::kAnnihilation);
    EXPECT_EQ(world.winner_name(), world.scenario().team(bot_team).name);
  }
}

TEST(Version1Bot, HuntsDownStragglersFarOutOfSight) {
  sim::World world = world_of(regiment("red", "footman", 0, 0) +
                              regiment("blue", "footman", 0, 0, "[2, 2]\nspacing_cm = 12000"));
  play(world, {kRed});
  EXPECT_EQ(world.winner_name(), "red");
}

// The figures are those of the release's `phalanx run --bots`.
TEST(Version1Bot, FightsTheReleasesBattlesToTheSameHashes) {
  const std::vector<std::tuple<std::string, int, std::uint64_t>> endings{
      {"skirmish_1k", 1322, 0xf293fcbe7c8726ad},
      {"field_battle", 1201, 0x88f62f7b4226b088},
      {"siege", 2400, 0x350ffd5f99746157},
      {"horde", 2025, 0x3282e54602773e7d},
      {"two_on_two", 2709, 0x126d3a94b9cdb8a3}};
  for (const auto& [name, last_tick, state_hash] : endings) {
    sim::World world = world_in_file("tests/fixtures/frozen/v1/scenarios/" + name + ".toml");
    while (!world.outcome().finished()) world.step(input_of_bots(world));
    EXPECT_EQ(raw(world.tick()), last_tick) << name;
    EXPECT_EQ(world.hashes().state, state_hash) << name;
  }
}

}  // namespace
}  // namespace phalanx::bots::test
