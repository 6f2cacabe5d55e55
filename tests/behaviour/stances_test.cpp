// When units fight of their own accord, how far they go, and that they come back.
#include <algorithm>

#include "tests/behaviour/armies.h"

namespace phalanx::behaviour {
namespace {

std::string in_stance(const std::string& stance) { return "stance = '" + stance + "'\n"; }

// How far the first unit gets from where it starts.
double furthest_sortie_cm(Stage& stage, int last_tick) {
  const Point start = stage.position(1);
  double furthest = 0;
  stage.run_to(last_tick,
               [&] { furthest = std::max(furthest, distance(stage.position(1), start)); });
  return furthest;
}

TEST(Stances, OnlyTheAggressiveGoForAnEnemyThatLeavesThemAlone) {
  for (const std::string stance :
       {"defensive", "aggressive", "hold_ranks", "skirmish", "hold_fire"}) {
    SCOPED_TRACE(stance);
    in_each(kAllPlacings,
            battle_of(block_of("red", "footman", {}, 1, 1, in_stance(stance)) +
                      block_of("blue", "runner", {1000, 0})),
            [&](Stage& stage) {
              stage.run_to(400);
              EXPECT_EQ(stage.health(2), stance == "aggressive" ? 0 : 100);
              EXPECT_LT(distance(stage.position(1), {}), 20);
            });
  }
}

TEST(Stances, AllButThoseWhoHoldFireStrikeWhatIsInReach) {
  for (const std::string stance :
       {"defensive", "aggressive", "hold_ranks", "skirmish", "hold_fire"}) {
    Stage stage(battle_of(block_of("red", "footman", {}, 1, 1, in_stance(stance)) +
                          block_of("blue", "runner", {100, 0})));
    stage.run_to(200);
    EXPECT_EQ(stage.health(2), stance == "hold_fire" ? 100 : 0) << stance;
  }
}

TEST(Stances, HoldFireAttacksWhatItIsOrderedToAndNothingAfterIt) {
  in_each(kAllPlacings,
          battle_of(block_of("red", "archer", {}, 1, 1, in_stance("hold_fire")) +
                    block_of("blue", "runner", {1000, 0}, 1, 2)),
          [](Stage& stage) {
            stage.give(
                0, for_regiment(1, {.kind = sim::OrderKind::kAttackUnit, .target = sim::Uid{3}}));
            stage.run_to(700);
            EXPECT_EQ(stage.health(2), 100);
            EXPECT_EQ(stage.health(3), 0);
          });
}

TEST(Stances, HoldRanksStaysUnderFireUntilItsStanceChanges) {
  in_each(kAllPlacings,
          battle_of(block_of("red", "brute", {}, 1, 1, in_stance("hold_ranks")) +
                    block_of("blue", "archer", {1000, 0})),
          [](Stage& stage) {
            EXPECT_LT(furthest_sortie_cm(stage, 200), 1);
            EXPECT_LT(stage.health(1), kBruteHealth);
            stage.give(0, for_regiment(1, {.kind = sim::OrderKind::kSetStance,
                                           .stance = sim::Stance::kDefensive}));
            stage.run_to(800);
            EXPECT_EQ(stage.health(2), 0);
          });
}

TEST(Stances, HoldRanksMarchesPastAnEnemyBesideItsWay) {
  Stage stage(battle_of(block_of("red", "footman", {}, 1, 1,
                                 in_stance("hold_ranks") + order_to("attack_move", {2000, 0})) +
                        block_of("blue", "runner", {1000, 400})));
  stage.run_to(220);
  EXPECT_EQ(stage.health(2), 100);
  EXPECT_LT(distance(stage.position(1), {2000, 0}), 20);
}

TEST(Stances, ASkirmisherShootsAsItBacksAwayAndThenReturns) {
  const std::string attacker =
      block_of("blue", "footman", {1000, 0}, 1, 1, order_to("attack_move", {-2000, 0}));
  const std::vector<std::string> slow{"types.footman.speed_cm_s=300", "types.footman.health=70"};
  in_each(kAllPlacings,
          battle_of(block_of("red", "archer", {}, 1, 1, in_stance("skirmish")) + attacker, slow),
          [](Stage& stage) {
            EXPECT_GT(furthest_sortie_cm(stage, 300), 1000);
            EXPECT_EQ(stage.health(2), 0);
            stage.run_to(650);
            EXPECT_EQ(stage.health(1), 60);
            EXPECT_LT(distance(stage.position(1), {}), 20);
          });
  Stage standing(battle_of(block_of("red", "archer", {}) + attacker, slow));
  standing.run_to(300);
  EXPECT_LT(standing.health(1), 60);
}

TEST(Stances, ASkirmisherDoesNotFleeFromOneWhoCannotGetAtIt) {
  const std::string pen =
      "[[obstacles]]\nshape = 'line'\nthickness_cm = 20\nheight_cm = 50\nat_cm = [500, 0]\n"
      "points_cm = [[-200, -200], [200, -200], [200, 200], [-200, 200], [-200, -200]]\n";
  Stage stage(battle_of(pen + block_of("red", "archer", {}, 1, 1, in_stance("skirmish")) +
                        block_of("blue", "brute", {500, 0})));
  EXPECT_LT(furthest_sortie_cm(stage, 200), 1);
  EXPECT_LT(stage.health(2), kBruteHealth);
}

TEST(StrikingBack, NeighboursHelpAndReturnAndThoseFurtherOffStay) {
  in_each(kAllPlacings,
          battle_of(block_of("red", "brute", {}) + block_of("red", "footman", {-500, 0}) +
                    block_of("red", "footman", {-1300, 0}) +
                    block_of("blue", "footman", {600, 0}, 1, 1,
                             "order = { kind = 'attack_unit', target = 1 }")),
          [](Stage& stage) {
            double helper_came_to = -500;
            stage.run_to(400, [&] {
              helper_came_to = std::max(helper_came_to, stage.position(2).x);
              ASSERT_LT(distance(stage.position(3), {-1300, 0}), 1);
            });
            EXPECT_GT(helper_came_to, -100);
            EXPECT_EQ(stage.health(4), 0);
            EXPECT_LT(distance(stage.position(2), {-500, 0}), 100);
          });
}

TEST(StrikingBack, TroopsShotFromOutOfSightGoForTheShootersAndReturn) {
  for (const std::string& shape : {std::string(), kInLine}) {
    for (const int snipers : {1, 6}) {
      SCOPED_TRACE(shape + std::to_string(snipers));
      in_each({{}, kSquarePlacings[1]},
              battle_of(block_of("red", "footman", {}, 2, 8, shape) +
                        block_of("blue", "sniper", {3300, 0}, 1, snipers)),
              [](Stage& stage) {
                stage.run_to(1100);
                EXPECT_EQ(stage.health(17, 22), 0);
                EXPECT_LT(distance(middle_of(stage.positions(1, 16)), {}), 200);
                EXPECT_TRUE(stage.all_rest());
              });
    }
  }
}

TEST(StrikingBack, ThoseWhoseOrderedTargetDiesTakeOnItsNeighbours) {
  in_each(kAllPlacings,
          battle_of(
              block_of("red", "footman", {}, 2, 2, "order = { kind = 'attack_unit', target = 5 }") +
              block_of("blue", "runner", {1500, 0}) + block_of("blue", "runner", {2200, 300})),
          [](Stage& stage) {
            stage.run_to(500);
            EXPECT_EQ(stage.health(5, 6), 0);
            EXPECT_LT(distance(middle_of(stage.positions(1, 4)), {1500, 0}), 200)
                << "they go back to where the order ended";
          });
}

TEST(Leash, EndsAChaseAndIsTwiceAsLongForTheAggressive) {
  const std::string lure =
      block_of("blue", "runner", {300, 0}, 1, 1, order_to("move", {20'000, 0}));
  for (const auto& [keys, leash_cm] :
       {std::pair(order_to("attack_move", {}), 1000.0), {in_stance("aggressive"), 2000.0}}) {
    in_each(kAllPlacings,
            battle_of(block_of("red", "footman", {}, 1, 1, keys) + lure,
                      {"types.footman.leash_cm=1000"}),
            [&, leash_cm = leash_cm](Stage& stage) {
              EXPECT_NEAR(furthest_sortie_cm(stage, 500), leash_cm, 250);
              EXPECT_LT(distance(stage.position(1), {}), 20);
            });
  }
}

TEST(Leash, IsTwiceAsLongAgainstAShooterAndNoLonger) {
  for (const double shooter_x : {1900.0, 2400.0}) {
    Stage stage(battle_of(block_of("red", "brute", {}) + block_of("blue", "sniper", {shooter_x, 0}),
                          {"types.brute.leash_cm=1000"}));
    EXPECT_NEAR(furthest_sortie_cm(stage, 300), shooter_x < 2000 ? 1820 : 0, 60);
  }
}

TEST(Leash, BringsAFormationBack) {
  Stage stage(
      battle_of(block_of("red", "footman", {}, 2, 6, kInLine + in_stance("aggressive")) +
                    block_of("blue", "runner", {600, 0}, 2, 4, order_to("move", {30'000, 0})),
                {"types.footman.leash_cm=1000"}));
  const double furthest = furthest_sortie_cm(stage, 700);
  EXPECT_GT(furthest, 500);
  EXPECT_LT(furthest, 3000);
  EXPECT_LT(distance(middle_of(stage.positions(1, 12)), {}), 100);
}

}  // namespace
}  // namespace phalanx::behaviour
