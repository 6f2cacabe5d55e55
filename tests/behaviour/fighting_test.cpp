// Whom troops fight, and how they get at them.
#include <algorithm>
#include <cmath>
#include <set>

#include "tests/behaviour/armies.h"

namespace phalanx::behaviour {
namespace {

std::string attacking_regiment(const std::string& name) {
  return "order = { kind = 'attack_regiment', target_regiment = '" + name + "' }\n";
}

std::set<sim::Uid> sources_of(const std::vector<sim::Event>& events, int team) {
  std::set<sim::Uid> sources;
  for (const sim::Event& event : events) {
    if (event.source_team == sim::TeamId{team}) sources.insert(event.source);
  }
  return sources;
}

TEST(Detachment, OneScoutDoesNotCollapseALine) {
  const std::string scout =
      block_of("blue", "brute", {1200, 300}, 1, 1, order_to("attack_move", {200, 300}));
  for (const std::string& order : {std::string(), order_to("attack_move", {2000, 0}),
                                   std::string("order = { kind = 'attack_unit', target = 161 }")}) {
    SCOPED_TRACE(order);
    in_each({{}, kSquarePlacings[3]},
            battle_of(joined({block_of("red", "footman", {}, 4, 40,
                                       joined({"facing_deg = 0\n", kInLine, order})),
                              scout}),
                      {"types.brute.health=1000"}),
            [](Stage& stage) {
              stage.run_to(600, [&] {
                if (stage.tick() % 15 != 0 || stage.health(161) == 0) return;
                const std::vector<Point> line = stage.positions(1, 160);
                ASSERT_GT(size_of(line).y, 3600);
                // As many stand this near to one in the middle of an unbroken line.
                ASSERT_LE(
                    std::ranges::count_if(
                        line, [&](Point man) { return distance(man, stage.position(161)) < 400; }),
                    38);
              });
              EXPECT_EQ(stage.health(161), 0);
              EXPECT_LT(size_of(stage.positions(1, 160)).x, 700);
            });
  }
}

TEST(Formations, ThatAttackEachOtherFightToTheEnd) {
  const std::vector<std::pair<std::string, std::string>> orders{
      {order_to("attack_move", {3000, 0}), order_to("attack_move", {-3000, 400})},
      {attacking_regiment("east"), attacking_regiment("west")},
      {attacking_regiment("east"), ""}};
  for (const auto& [west, east] : orders) {
    SCOPED_TRACE(west + east);
    in_each(kSquarePlacings,
            battle_of(block_of("red", "footman", {-1000, 0}, 3, 10,
                               joined({"name = 'west'\nfacing_deg = 0\n", kInLine, west})) +
                      block_of("blue", "footman", {1000, 400}, 3, 10,
                               joined({"name = 'east'\nfacing_deg = 180\n", kInLine, east}))),
            [](Stage& stage) {
              stage.run_to(300);
              EXPECT_LT(stage.health(1, 60), 4500);
              stage.run_to(1200);
              EXPECT_EQ(std::min(stage.health(1, 30), stage.health(31, 60)), 0);
            });
  }
}

TEST(Formations, FightThoseWhomTheyMeetInADefile) {
  const std::string street =
      "[[obstacles]]\nat_cm = [12000, 2500]\nsize_cm = [20000, 3000]\n"
      "[[obstacles]]\nat_cm = [12000, -2500]\nsize_cm = [20000, 3000]\n";
  Stage stage(battle_of(street +
                            block_of("red", "footman", {-1000, 0}, 3, 40,
                                     kInLine + order_to("attack_move", {26'000, 0})) +
                            block_of("blue", "runner", {10'000, 900}, 40, 1),
                        {"types.runner.health=600"}));
  double furthest_cm = 0;
  stage.run_to(6000, [&] {
    // The last few are left to a detachment.
    if (stage.positions(121, 160).size() <= 120 / 5) return;
    for (const Point man : stage.positions(1, 120)) furthest_cm = std::max(furthest_cm, man.x);
  });
  EXPECT_LT(furthest_cm, 14'000);
  EXPECT_EQ(stage.health(121, 160), 0);
  EXPECT_LT(distance(middle_of(stage.positions(1, 120)), {26'000, 0}), 300);
}

TEST(AttackMove, AFightAtAShutGateDoesNotMakeThemForgetTheirGoal) {
  const std::string yard = R"(
[[obstacles]]
shape = "line"
points_cm = [[3000, 300], [3000, 2000], [7000, 2000], [7000, -2000], [3000, -2000], [3000, -300]]
[[obstacles]]
name = "gate"
at_cm = [3000, 0]
size_cm = [100, 700]
[[script]]
at_s = 20
team = "blue"
order = { kind = "spawn", type = "runner", to_cm = [2000, 0] }
[[script]]
at_s = 40
team = "blue"
order = { kind = "open_obstacle", obstacle = "gate" }
)";
  Stage stage(battle_of(block_of("red", "footman", {}, 2, 3, order_to("attack_move", {4000, 0})) +
                        block_of("blue", "dummy", {90'000, 0}) + yard));
  stage.run_to(1800);
  EXPECT_EQ(stage.health(8), 0);
  EXPECT_LT(distance(middle_of(stage.positions(1, 6)), {4000, 0}), 200);
}

TEST(AttackRegiment, KillsAllOfItAndPassesOthersBy) {
  for (const std::string& shape : {std::string(), kInLine}) {
    for (const std::string type : {"footman", "archer"}) {
      SCOPED_TRACE(shape + type);
      in_each(
          {{}, kSquarePlacings[2]},
          battle_of(block_of("red", type, {-1500, 0}, 3, 6,
                             "facing_deg = 0\n" + shape + attacking_regiment("prey")) +
                    block_of("blue", "runner", {2000, 0}, 2, 4, "name = 'prey'\nspacing_cm = 400") +
                    block_of("blue", "runner", {-800, 1100})),
          [](Stage& stage) {
            while (stage.tick() < 1200 && stage.health(19, 26) > 0) stage.run_to(stage.tick() + 1);
            EXPECT_EQ(stage.health(19, 26), 0);
            EXPECT_EQ(stage.health(27), 100);
          });
    }
  }
}

TEST(Melee, LooseTroopsFlowRoundToTheEnemysBack) {
  in_each(kSquarePlacings,
          battle_of(block_of("red", "footman", {-1200, 0}, 10, 6, order_to("attack_move", {})) +
                    block_of("blue", "dummy", {}, 2, 6, kHolding)),
          [](Stage& stage) {
            stage.run_to(400);
            // 6 can strike its face, and about 24 find room all round.
            EXPECT_GE(sources_of(events_until(stage, 430, sim::EventKind::kHit), 0).size(), 18U);
            EXPECT_GE(std::ranges::count_if(stage.positions(1, 60),
                                            [](Point man) { return man.x > 100; }),
                      6);
          });
}

TEST(Shooters, AtTheRearMoveUpUntilTheyCanFire) {
  for (const std::string shape : {"", "formation = 'box'\n"}) {
    SCOPED_TRACE(shape);
    in_each({{}, kSquarePlacings[1]},
            battle_of(
                block_of("red", "archer", {-3000, 0}, 10, 8, shape + order_to("attack_move", {})) +
                block_of("blue", "dummy", {}, 1, 3)),
            [&](Stage& stage) {
              stage.run_to(240);
              EXPECT_GE(sources_of(events_until(stage, 300, sim::EventKind::kLaunch), 0).size(),
                        shape.empty() ? 80U : 72U);
            });
  }
}

TEST(Shooters, SpendAVolleyOnAsManyAsItCanKill) {
  for (const std::string delivery : {"instant", "straight", "ballistic", "homing"}) {
    SCOPED_TRACE(delivery);
    // Two arrows kill, so twenty can kill ten.
    in_each(kSquarePlacings,
            battle_of(
                block_of("red", "archer", {}, 1, 20) + block_of("blue", "runner", {1400, 0}, 1, 20),
                {"types.archer.weapon.damage=50", "types.archer.weapon.delivery=" + delivery}),
            [](Stage& stage) {
              stage.run_to(55);
              EXPECT_NEAR(stage.health(21, 40), 1000, 50) << "damage was wasted";
            });
  }
}

TEST(Targets, AHiddenComradeDoesNotStandInForTheFallen) {
  constexpr int kHidden = 4;
  const std::string wall = "[[obstacles]]\nat_cm = [600, 600]\nsize_cm = [100, 800]\n";
  in_each(
      kAllPlacings,
      battle_of(wall + block_of("red", "archer", {}, 1, 1, kHolding) +
                    block_of("red", "sniper", {-2000, 0}, 1, 1, kHolding) +
                    block_of("blue", "runner", {800, 0}) + block_of("blue", "dummy", {800, 800}),
                {"types.sniper.weapon.damage=40"}),
      [&](Stage& stage) {
        std::set<int> targets;
        stage.run_to(200, [&] { targets.insert(stage.units().target[sim::Slot{0}]); });
        EXPECT_EQ(stage.health(3), 0);
        EXPECT_TRUE(targets.contains(3));
        EXPECT_FALSE(targets.contains(kHidden));
      });
}

TEST(OrderedAttack, FightsThoseWhoBarTheWayAndThenGoesOn) {
  const std::string lane =
      "[[obstacles]]\nat_cm = [0, 150]\nsize_cm = [9000, 200]\n[[obstacles]]\nat_cm = [0, "
      "-150]\nsize_cm = [9000, 200]\n";
  for (const std::string type : {"footman", "archer"}) {
    for (const std::string& order : {std::string("order = { kind = 'attack_unit', target = 3 }"),
                                     attacking_regiment("prey")}) {
      SCOPED_TRACE(type + order);
      in_each(kAllPlacings,
              battle_of(lane + block_of("red", type, {-1000, 0}, 1, 1, order) +
                            block_of("blue", "runner", {-500, 0}, 1, 1, kHolding) +
                            block_of("blue", "runner", {2500, 0}, 1, 1, "name = 'prey'"),
                        {"types.archer.weapon.damage=50"}),
              [](Stage& stage) {
                stage.run_to(700);
                EXPECT_EQ(stage.health(2, 3), 0);
              });
    }
  }
}

TEST(OrderedAttack, IsNotDrawnOffByNearerEnemiesThatBarNothing) {
  in_each(kAllPlacings,
          battle_of(
              block_of("red", "archer", {}, 1, 1, "order = { kind = 'attack_unit', target = 3 }") +
              block_of("blue", "runner", {600, 600}) +
              block_of("blue", "dummy", {1800, 0}, 1, 1, order_to("move", {4000, 0}))),
          [](Stage& stage) {
            stage.run_to(400);
            EXPECT_EQ(stage.health(2), 100);
            EXPECT_LT(stage.health(3), kDummyHealth);
          });
}

TEST(OrderedAttack, PullsALineOutOfAMeleeToGoForAnotherRegiment) {
  Stage stage(
      battle_of(block_of("red", "brute", {-1000, 0}, 5, 15, kInLine + attacking_regiment("near")) +
                block_of("blue", "brute", {1000, 0}, 5, 15, kInLine + "name = 'near'") +
                block_of("blue", "runner", {-6000, 0}, 2, 8)));
  stage.run_to(300);
  ASSERT_LT(stage.health(76, 150), 75 * kBruteHealth);
  stage.give(0, for_regiment(1, {.kind = sim::OrderKind::kAttackRegiment,
                                 .target_regiment = sim::RegimentId{3}}));
  stage.run_to(2400);
  EXPECT_EQ(stage.health(151, 166), 0);
}

TEST(OrderedAttack, ALineRunsDownAColumnThatMarchesOff) {
  Stage stage(battle_of(
      block_of("red", "footman", {-1000, 1200}, 3, 10, kInLine + attacking_regiment("prey")) +
          block_of("blue", "runner", {-2500, 0}, 8, 4,
                   "name = 'prey'\nformation = 'column'\n" + order_to("move", {30'000, 0})),
      {"types.runner.speed_cm_s=350"}));
  double widest_gap_cm = 0;
  stage.run_to(240);
  stage.run_to(900, [&] {
    const std::vector<Point> prey = stage.positions(31, 62);
    if (prey.empty()) return;
    widest_gap_cm =
        std::max(widest_gap_cm, std::ranges::min(prey, {}, &Point::x).x -
                                    std::ranges::max(stage.positions(1, 30), {}, &Point::x).x);
  });
  EXPECT_LT(widest_gap_cm, 800);
}

TEST(OrderedAttack, ShootersInLineWheelUntilAllHaveTheRange) {
  Stage stage(battle_of(block_of("red", "archer", {-3000, 0}, 3, 20,
                                 kInLine + "facing_deg = 0\n" + attacking_regiment("prey")) +
                            block_of("blue", "dummy", {500, 2600}, 3, 4, "name = 'prey'"),
                        {"types.archer.weapon.range_cm=4000"}));
  stage.run_to(600);
  EXPECT_GE(sources_of(events_until(stage, 720, sim::EventKind::kLaunch), 0).size(), 54U);
}

TEST(OrderedAttack, ArtilleryInLineBacksOutOfItsMinimumRange) {
  Stage stage(
      battle_of(block_of("red", "archer", {-500, 0}, 1, 4, kInLine + attacking_regiment("prey")) +
                    block_of("blue", "dummy", {500, 0}, 4, 10, "name = 'prey'"),
                {"types.archer.weapon.min_range_cm=1500", "types.archer.weapon.range_cm=5000"}));
  EXPECT_EQ(sources_of(events_until(stage, 600, sim::EventKind::kLaunch), 0).size(), 4U);
}

TEST(OrderedAttack, OnALineOfWallGoesToItAndOutlastsAChangeOfShape) {
  Stage stage(battle_of(
      block_of("red", "footman", {3000, 0}, 2, 5,
               "order = { kind = 'attack_obstacle', obstacle = 'wall', pathfind = false }") +
      "[[obstacles]]\nname = 'wall'\nshape = 'line'\npoints_cm = [[6000, -500], [6000, "
      "500]]\nhealth = 500"));
  stage.give(0, for_regiment(
                    1, {.kind = sim::OrderKind::kSetFormation, .formation = sim::Formation::kBox}));
  EXPECT_EQ(events_until(stage, 900, sim::EventKind::kObstacleDestroyed).size(), 1U);
}

TEST(AttackMove, GoesRoundByTheBridgeThoughThatLeadsOutOfSight) {
  const std::string river =
      "[[obstacles]]\nat_cm = [0, 5200]\nsize_cm = [1200, 10000]\nblocks_sight = false\n";
  for (const std::string& shape : {std::string(), kInLine}) {
    Stage stage(battle_of(joined({river,
                                  block_of("red", "footman", {-1000, 2600}, 2, 6,
                                           shape + order_to("attack_move", {-1000, 5000})),
                                  block_of("blue", "runner", {1000, 2600}, 1, 4)}),
                          {"types.footman.sight_cm=2500"}));
    stage.run_to(2400);
    EXPECT_EQ(stage.health(13, 16), 0) << shape;
    EXPECT_LT(distance(middle_of(stage.positions(1, 12)), {-1000, 5000}), 500) << shape;
  }
}

}  // namespace
}  // namespace phalanx::behaviour
