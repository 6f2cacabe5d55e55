#include <algorithm>

#include "tests/sim/battles.h"

namespace phalanx::sim {
namespace {

World played_out(const Scenario& scenario) {
  World world = start(scenario);
  while (!world.outcome().finished()) world.step();
  return world;
}

Scenario standoff() {
  Scenario scenario = scenario_of({footman()});
  add_block(scenario, kRed, 0, at_cm(-1000, 0), {1, 2});
  add_block(scenario, kBlue, 0, at_cm(1000, 0));
  scenario.time_limit_ticks = 300;
  return scenario;
}

TEST(Deaths, ManyInOneTickComeInUidOrderAndTheirCorpsesLingerWithoutBlocking) {
  UnitType victim = footman();
  victim.corpse_ticks = 200;
  const Weapon bomb{.damage_milli = 100'000,
                    .range_subcm = cm(3000),
                    .cooldown_ticks = 1000,
                    .area = DamageArea::kRadial,
                    .area_radius_subcm = cm(10'000)};
  Scenario scenario = scenario_of({armed(footman(), bomb), victim});
  add_block(scenario, kRed, 0, at_cm(-2700, 0));
  add_block(scenario, kBlue, 1, {}, {50, 50});
  World world = start(scenario, {.workers = make_thread_pool(3)});
  const std::vector<Event> deaths = run_collecting(world, 1, EventKind::kDeath);
  EXPECT_EQ(deaths.size(), 2500U);
  EXPECT_TRUE(std::ranges::is_sorted(deaths, {}, &Event::unit));
  EXPECT_EQ(world.winner_name(), "red");

  give(world, kRed, for_regiment(1, order_to(OrderKind::kMove, at_cm(-1000, 0))));
  run(world, 198);
  EXPECT_LT(distance_cm(position_of(world, 1), at_cm(-1000, 0)), 2);
  EXPECT_EQ(world.state().corpses.size(), 2500U);
  world.step();
  EXPECT_EQ(world.state().corpses.size(), 0U);
}

TEST(Spawners, SendGrowingWavesWithNewUidsAndKeepTheirTeamInTheMatch) {
  Scenario scenario =
      scenario_of({armed(footman(), {.damage_milli = 100'000, .range_subcm = cm(500)}), footman()});
  add_block(scenario, kRed, 0, {});
  const Regiment wave{.team = kBlue,
                      .type = TypeId{1},
                      .at_subcm = at_cm(1000, 0),
                      .spacing_subcm = cm(100),
                      .order = order_to(OrderKind::kMove, {})};
  scenario.spawners.push_back(
      {.wave = wave, .first_tick = Tick{50}, .period_ticks = 100, .waves = 3, .growth_x = 2});
  World world = start(scenario);
  const std::vector<Event> spawns = run_collecting(world, 249, EventKind::kSpawn);
  ASSERT_EQ(spawns.size(), 1U + 3U);
  EXPECT_EQ(spawns.back().unit, Uid{5});
  EXPECT_EQ(world.state().units.size(), 1U);
  EXPECT_FALSE(world.outcome().finished());
  EXPECT_EQ(run_collecting(world, 150, EventKind::kSpawn).size(), 5U);
  EXPECT_EQ(world.winner_name(), "red");
}

TEST(Victory, AlliesSpareEachOtherAndWinTogether) {
  Scenario scenario = scenario_of({armed(footman(), sword())});
  scenario.alliances[0] = "north";
  scenario.teams.push_back({"green", AllianceId{0}});
  add_block(scenario, kRed, 0, at_cm(0, 45));
  add_block(scenario, TeamId{2}, 0, at_cm(0, -45));
  add_block(scenario, kBlue, 0, at_cm(90, 0));
  const World world = played_out(scenario);
  EXPECT_EQ(world.winner_name(), "north");
  EXPECT_EQ(health_of(world, 1) + health_of(world, 2), 150'000);
}

TEST(Victory, GoesToWhoeverIsAloneInTheAreaLongEnough) {
  Scenario scenario = standoff();
  scenario.victory.hold_area_subcm = Rect::around(at_cm(1000, 0), cm(200));
  scenario.victory.hold_ticks = 90;
  World world = played_out(scenario);
  EXPECT_EQ(world.outcome().ending, Ending::kHeldArea);
  EXPECT_EQ(world.winner_name(), "blue");
  EXPECT_EQ(world.tick(), Tick{90});

  add_block(scenario, kRed, 0, at_cm(1000, 300)).order =
      order_to(OrderKind::kMove, at_cm(1000, 150));
  EXPECT_EQ(played_out(scenario).outcome().ending, Ending::kTimeLimit)
      << "a contested area is nobody's";
}

TEST(Victory, AtTheTimeLimitFollowsTheScenariosRule) {
  Scenario scenario = standoff();
  scenario.types.push_back(scenario_of({footman(), footman()}).types[1]);
  scenario.types[1].health_milli = 500'000;
  scenario.regiments[1].type = TypeId{1};
  scenario.victory.defender = AllianceId{1};
  const auto winner = [&](TimeLimitRule rule) {
    scenario.victory.at_time_limit = rule;
    const World world = played_out(scenario);
    EXPECT_EQ(world.tick(), Tick{300});
    return world.winner_name().value_or("nobody");
  };
  EXPECT_EQ(winner(TimeLimitRule::kDraw), "nobody");
  EXPECT_EQ(winner(TimeLimitRule::kMostUnits), "red");
  EXPECT_EQ(winner(TimeLimitRule::kMostHealth), "blue");
  EXPECT_EQ(winner(TimeLimitRule::kDefender), "blue");
}

TEST(Victory, FollowsASurrenderAndNeverComesToATeamAlone) {
  World world = start(standoff());
  give(world, kRed, {.kind = OrderKind::kSurrender});
  EXPECT_EQ(world.winner_name(), "blue");

  Scenario alone = standoff();
  alone.regiments.pop_back();
  World unopposed = start(alone);
  run(unopposed, 400);
  EXPECT_FALSE(unopposed.outcome().finished());
}

TEST(Victory, AMirroredBattleFavoursNeitherSideOverAHundredSeeds) {
  Weapon weapon = sword();
  weapon.damage_milli = 25'000;
  weapon.windup_ticks = 6;
  weapon.critical_chance_milli = 100;
  Weapon arrows = bow(Delivery::kBallistic);
  arrows.cooldown_ticks = 45;
  Scenario scenario = scenario_of({armed(footman(), weapon), armed(footman(), arrows)});
  for (const int side : {-1, 1}) {
    for (const int type : {0, 1}) {
      Regiment& regiment = add_block(scenario, side < 0 ? kRed : kBlue, type,
                                     at_cm(side * (600 + 500 * type), 0), {type == 0 ? 5 : 1, 10});
      regiment.jitter_subcm = cm(8);
      regiment.order = order_to(OrderKind::kAttackMove, {});
    }
  }
  std::array<int, 2> wins{};
  for (scenario.seed = 1; scenario.seed <= 100; ++scenario.seed) {
    if (const auto winner = played_out(scenario).outcome().winner) ++wins.at(raw(*winner));
  }
  RecordProperty("red_wins", wins[0]);
  for (const int count : wins) {
    EXPECT_GE(count, 35);
    EXPECT_LE(count, 65);
  }
}

}  // namespace
}  // namespace phalanx::sim
