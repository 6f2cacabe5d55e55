// Resources, queues, placing buildings, and upgrades.
#include "tests/behaviour/game/game.h"

namespace phalanx::behaviour {
namespace {

const std::string kTown = R"(
[resources.gold]
start = 100
[statuses.sharp]
types = "sniper"
max_stacks = 2
damage = 1.5
[upgrades.whetstone]
status = "sharp"
price.gold = 10
build_s = 1
[types.recruit]
radius_cm = 40
price.gold = 5
squad_size = 4
build_s = 2
[types.hall]
radius_cm = 300
immovable = true
trains = "recruit"
researches = "whetstone"
[types.tower]
radius_cm = 200
immovable = true
health = 1000
price.gold = 15
build_s = 4
weapon = { range_cm = 3000 }
[teams.red.spawn]
types = ["tower"]
obstacles = ["fence"]
area_cm = [-9000, -9000, 9000, 9000]
[teams.blue]
[[obstacles]]
name = "fence"
present = false
at_cm = [0, 0]
size_cm = [100, 600]
health = 500
price.gold = 8
build_s = 2
)";

// Red's hall is unit 1, and blue's dummy 2.
sim::Scenario town_with(const std::string& others = "",
                        const std::vector<std::string>& overrides = {}) {
  return battle_of(
      kTown + block_of("red", "hall", {}) + block_of("blue", "dummy", {6000, 0}) + others,
      overrides);
}

sim::Order to_train(Stage& stage, int squads) {
  return for_regiment(
      1, {.kind = sim::OrderKind::kTrain, .type = type_named(stage, "recruit"), .count = squads});
}

sim::Order tower_at(Stage& stage, double x_cm, double y_cm) {
  return {.kind = sim::OrderKind::kSpawn,
          .to_subcm = at_cm(x_cm, y_cm),
          .type = type_named(stage, "tower")};
}

sim::Order fence_at(double x_cm, double y_cm) {
  return {.kind = sim::OrderKind::kPlaceObstacle,
          .to_subcm = at_cm(x_cm, y_cm),
          .obstacle = sim::ObstacleId{1}};
}

TEST(Resources, IncomeComesFromTheResourceAndFromUnitsUpToTheMost) {
  Stage stage(town_with("", {"resources.gold.income_per_s=1", "resources.gold.max=140",
                             "types.hall.income_per_s.gold=2.5"}));
  stage.run_to(300);
  EXPECT_EQ(stock_of(stage, kRed), 135);
  EXPECT_EQ(stock_of(stage, kBlue), 110);
  stage.run_to(600);
  EXPECT_EQ(stock_of(stage, kRed), 140);
}

TEST(Resources, ABountyGoesToTheKiller) {
  Stage stage(town_with(
      block_of("red", "sniper", {0, 3000}, 1, 5) + block_of("blue", "runner", {0, 4500}, 1, 2),
      {"types.runner.bounty.gold=7"}));
  stage.run_to(600);
  ASSERT_EQ(count_of(stage, "runner"), 0);
  EXPECT_EQ(stock_of(stage, kRed), 114);
  EXPECT_EQ(stock_of(stage, kBlue), 100);
}

TEST(Production, SquadsComeOutInTurnAndGoToTheRallyPoint) {
  in_each(kAllPlacings, town_with(), [](Stage& stage) {
    stage.give(kRed, to_train(stage, 2));
    stage.give(kRed,
               for_regiment(1, {.kind = sim::OrderKind::kSetRally, .to_subcm = at_cm(0, -2000)}));
    EXPECT_EQ(stock_of(stage, kRed), 60);
    for (const auto& [tick, recruits] : {std::pair(60, 0), {61, 4}, {120, 4}}) {
      stage.run_to(tick);
      EXPECT_EQ(count_of(stage, "recruit"), recruits) << tick;
    }
    expect_a_restored_world_to_agree(stage, 300);
    EXPECT_EQ(count_of(stage, "recruit"), 8);
    EXPECT_LT(distance(middle_of(stage.positions(3, 10)), {0, -2000}), 250);
  });
}

TEST(Production, WhatCannotBePaidForIsRefusedAndWhatIsCancelledIsRefunded) {
  Stage stage(town_with());
  EXPECT_EQ(refusal_of(stage, kRed, to_train(stage, 7)),
            "only 5 of 7 were queued: it costs 20 gold, and this team has 0");
  stage.give(kRed, for_regiment(1, {.kind = sim::OrderKind::kCancel, .count = 4}));
  EXPECT_EQ(stock_of(stage, kRed), 80);
  EXPECT_EQ(stage.world().game().queues().size(), 1U);
  stage.run_to(300);
  EXPECT_EQ(count_of(stage, "recruit"), 4);
}

TEST(Production, SquadsAreDealtToTheShortestQueues) {
  Stage stage(town_with(block_of("red", "hall", {0, 3000}), {"resources.gold.start=1000"}));
  stage.give(kRed, to_train(stage, 3));
  sim::Order for_both = to_train(stage, 6);
  for_both.units = {.kind = sim::SelectionKind::kUids, .uids = {sim::Uid{1}, sim::Uid{3}}};
  EXPECT_EQ(refusal_of(stage, kRed, for_both), "");
  const auto queues = stage.world().game().queues();
  EXPECT_EQ(std::ranges::count(queues, sim::Uid{1}, &sim::QueueEntry::building), 5);
  EXPECT_EQ(std::ranges::count(queues, sim::Uid{3}, &sim::QueueEntry::building), 4);
}

TEST(Production, RecruitsAreNotShutInBetweenBuildings) {
  Stage stage(town_with(block_of("red", "hall", {0, -5000}, 2, 2, "spacing_cm = 660"),
                        {"types.recruit.squad_size=1"}));
  stage.give(kRed,
             for_regiment(3, {.kind = sim::OrderKind::kSetRally, .to_subcm = at_cm(-4000, -8000)}));
  stage.give(kRed, for_regiment(3, to_train(stage, 12)));
  stage.run_to(1200);
  ASSERT_EQ(count_of(stage, "recruit"), 12);
  for (const Point recruit : stage.positions(7, 18))
    EXPECT_LT(distance(recruit, {-4000, -8000}), 500);
}

TEST(Production, TheQueueOfAFallenBuildingIsRefunded) {
  Stage stage(
      town_with(block_of("blue", "sniper", {2000, 0}, 1, 20), {"types.recruit.build_s=60"}));
  stage.give(kRed, to_train(stage, 3));
  stage.run_to(150);
  ASSERT_EQ(count_of(stage, "hall"), 0);
  EXPECT_EQ(stock_of(stage, kRed), 100);
  EXPECT_TRUE(stage.world().game().queues().empty());
}

TEST(Upgrades, ReachPresentUnitsOfTheirTypeAndTeamLevelByLevel) {
  Stage stage(
      town_with(block_of("red", "sniper", {4000, 0}) + block_of("blue", "sniper", {0, 9000})));
  const sim::Order research =
      for_regiment(1, {.kind = sim::OrderKind::kResearch, .custom_name = "whetstone"});
  EXPECT_EQ(refusal_of(stage, kRed, research), "");
  EXPECT_EQ(refusal_of(stage, kRed, research), "");
  EXPECT_EQ(refusal_of(stage, kRed, research), "whetstone is done or in a queue already");
  EXPECT_EQ(events_until(stage, 90, sim::EventKind::kUpgrade).size(), 2U);
  expect_a_restored_world_to_agree(stage, 60);
  EXPECT_EQ(events_until(stage, 240, sim::EventKind::kHit).at(0).amount_milli, 18'000);
  EXPECT_EQ(stacks_of(stage, 1, "sharp"), 0);
  EXPECT_EQ(stacks_of(stage, 4, "sharp"), 0);
}

TEST(Placement, OfFiveTowersOnOnePointOnlyTheFirstIsBuiltAndPaidFor) {
  Stage stage(town_with());
  sim::World& world = stage.world();
  world.step({world.tick() + 1, {5, {sim::TeamId{kRed}, tower_at(stage, 0, 2000)}}});
  EXPECT_EQ(count_of(stage, "tower"), 1);
  EXPECT_EQ(stock_of(stage, kRed), 85);
  ASSERT_EQ(world.game().refusals().size(), 4U);
  EXPECT_EQ(world.game().refusals()[3].order_index, 4U);
}

TEST(Placement, NamesWhatIsInTheWayAndAllowsWallsEndToEnd) {
  Stage stage(town_with());
  EXPECT_THAT(refusal_of(stage, kRed, tower_at(stage, 450, 0)), HasSubstr("a building"));
  EXPECT_THAT(refusal_of(stage, kRed, tower_at(stage, 6000, 100)), HasSubstr("an enemy"));
  EXPECT_EQ(refusal_of(stage, kRed, tower_at(stage, 500, 0)), "");
  EXPECT_EQ(refusal_of(stage, kRed, fence_at(2000, 0)), "");
  EXPECT_EQ(refusal_of(stage, kRed, fence_at(2000, 595)), "");
  EXPECT_THAT(refusal_of(stage, kRed, fence_at(2000, -400)), HasSubstr("an obstacle"));
  EXPECT_THAT(refusal_of(stage, kRed, tower_at(stage, 2200, 0)), HasSubstr("an obstacle"));
  EXPECT_EQ(stock_of(stage, kRed), 100 - 15 - 2 * 8);
}

TEST(Placement, ALongOrThinWallNeedsRoomAllAlongIt) {
  for (const std::string size : {"[60, 7000]", "[10, 600]"}) {
    SCOPED_TRACE(size);
    Stage stage(town_with("", {"obstacles[0].size_cm=" + size}));
    const double half_cm = size == "[10, 600]" ? 300 : 3500;
    EXPECT_THAT(refusal_of(stage, kRed, fence_at(0, half_cm + 200)), HasSubstr("a building"));
    EXPECT_THAT(refusal_of(stage, kRed, fence_at(6000, 100 - half_cm)), HasSubstr("an enemy"));
    EXPECT_EQ(refusal_of(stage, kRed, fence_at(2000, 0)), "");
    EXPECT_EQ(refusal_of(stage, kRed, fence_at(2000, 2 * half_cm - 5)), "");
  }
}

TEST(Placement, NobodyIsSpawnedOrSummonedInWaterOrOffTheMap) {
  Stage stage(
      town_with("[map]\ntile_cm = 5000\nrows = ['~..']\nlegend = { '~' = 'water', '.' = 'open' }\n"
                "[abilities.raise]\ntarget = 'point'\nrange_cm = 9000\nsummon = 'recruit'\n",
                {"teams.red.spawn.types=['recruit']", "types.hall.abilities='raise'"}));
  for (const double x_cm : {-5000, 8000, 2000}) {
    const sim::Order spawn{.kind = sim::OrderKind::kSpawn,
                           .to_subcm = at_cm(x_cm, 0),
                           .type = type_named(stage, "recruit")};
    const char* reason = x_cm == 2000 ? "" : "it has no room there: the ground is in the way";
    EXPECT_EQ(refusal_of(stage, kRed, spawn), reason) << x_cm;
    EXPECT_EQ(refusal_of(stage, kRed, cast_of(1, "raise", {x_cm, 0})), reason) << x_cm;
  }
  EXPECT_EQ(count_of(stage, "recruit"), 2);
}

TEST(Placement, ABuildingGrowsToFullHealthAndOnlyThenShoots) {
  Stage stage(town_with());
  stage.give(kRed, tower_at(stage, 4000, 0));
  EXPECT_EQ(stage.health(3), 100);
  expect_a_restored_world_to_agree(stage, 60);
  EXPECT_EQ(stage.health(3), 550);
  EXPECT_TRUE(events_until(stage, 120, sim::EventKind::kHit).empty());
  EXPECT_EQ(events_until(stage, 121, sim::EventKind::kBuilt).size(), 1U);
  EXPECT_EQ(stage.health(3), 1000);
  EXPECT_FALSE(events_until(stage, 200, sim::EventKind::kHit).empty());
}

}  // namespace
}  // namespace phalanx::behaviour
