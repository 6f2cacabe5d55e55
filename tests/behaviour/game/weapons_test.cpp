// Several weapons, ammunition, minimum ranges and arcs.
#include <algorithm>

#include "tests/behaviour/game/game.h"

namespace phalanx::behaviour {
namespace {

const std::string kYeoman = R"(
[types.yeoman]
radius_cm = 35
weapons.bow = { damage = 15, range_cm = 2000, min_range_cm = 300, ammunition = 3, delivery = "homing" }
weapons.knife = { damage = 4 }
[types.turret]
radius_cm = 100
immovable = true
turn_deg_s = 10
weapon = { range_cm = 2000, arc_deg = 20 }
[types.mortar]
radius_cm = 100
immovable = true
weapon = { range_cm = 2000, min_range_cm = 500 }
)";

std::vector<int> weapons_of_hits_until(Stage& stage, int last_tick) {
  std::vector<int> weapons;
  for (const sim::Event& hit : events_until(stage, last_tick, sim::EventKind::kHit))
    weapons.push_back(hit.weapon);
  return weapons;
}

TEST(Weapons, AnArcherShootsHisLastArrowAndThenClosesWithHisKnife) {
  const sim::Scenario scenario =
      battle_of(kYeoman + block_of("red", "yeoman", {}, 1, 1, order_to("attack_move", {1500, 0})) +
                block_of("blue", "dummy", {1500, 0}));
  in_each(kAllPlacings, scenario, [](Stage& stage) {
    EXPECT_EQ(weapons_of_hits_until(stage, 100), (std::vector{0, 0, 0}));
    EXPECT_EQ(stage.world().game().ammunition(slot_of(stage, 1), 0), 0);
    EXPECT_EQ(stage.world().game().ammunition(slot_of(stage, 1), 1), std::nullopt);
    expect_a_restored_world_to_agree(stage, 30);
    EXPECT_THAT(weapons_of_hits_until(stage, 400),
                testing::AllOf(testing::SizeIs(testing::Gt(3)), testing::Each(1)));
  });
}

TEST(Weapons, AnEnemyWithinTheMinimumRangeMeetsTheSideArm) {
  Stage stage(
      battle_of(kYeoman + block_of("red", "yeoman", {}) + block_of("blue", "dummy", {95, 0})));
  EXPECT_THAT(weapons_of_hits_until(stage, 100),
              testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(1)));
  EXPECT_EQ(stage.world().game().ammunition(slot_of(stage, 1), 0), 3);
}

TEST(Weapons, OneWithAMinimumRangePassesOverTheNearestEnemy) {
  Stage stage(battle_of(kYeoman + block_of("red", "mortar", {}) +
                        block_of("blue", "dummy", {300, 0}) +
                        block_of("blue", "dummy", {0, 1200})));
  stage.run_to(100);
  EXPECT_EQ(stage.health(2), kDummyHealth);
  EXPECT_LT(stage.health(3), kDummyHealth);
}

TEST(Weapons, OneWithAnArcStrikesOnlyWhatItFaces) {
  const auto first_blow_tick = [](Point enemy_cm, const std::string& arc_deg) {
    Stage stage(
        battle_of(kYeoman + block_of("red", "turret", {}) + block_of("blue", "dummy", enemy_cm),
                  {"types.turret.weapon.arc_deg=" + arc_deg}));
    while (stage.tick() < 600 && stage.health(2) == kDummyHealth) stage.world().step();
    return stage.tick();
  };
  EXPECT_LT(first_blow_tick({1000, 0}, "20"), 45);
  EXPECT_LT(first_blow_tick({0, 1000}, "360"), 45);
  // It has 80 degrees to turn, at 10 a second.
  EXPECT_NEAR(first_blow_tick({0, 1000}, "20"), 255, 30);
}

TEST(Weapons, ASecondWeaponBracesAgainstACharge) {
  Stage stage(battle_of(kYeoman + block_of("red", "yeoman", {}, 1, 1, kHolding) +
                            block_of("blue", "brute", {3000, 0}, 1, 1, order_to("attack_move", {})),
                        {"types.yeoman.weapons.bow.damage=0.001",
                         "types.yeoman.weapons.knife={damage=0.001, brace=5}",
                         "types.brute.speed_cm_s=900", "types.brute.weapon.charge=1"}));
  stage.run_to(200);
  EXPECT_LT(stage.health(2), kBruteHealth - 20);
}

TEST(Weapons, AWallWithinTheMinimumRangeMeetsTheSideArm) {
  Stage stage(battle_of(kYeoman +
                        "[[obstacles]]\nat_cm = [200, 0]\nsize_cm = [100, 900]\nhealth = 900\n" +
                        block_of("red", "yeoman", {}) + block_of("blue", "dummy", {0, 9000})));
  stage.give(kRed, for_regiment(1, {.kind = sim::OrderKind::kAttackObstacle,
                                    .obstacle = sim::ObstacleId{1}}));
  EXPECT_FALSE(events_until(stage, 150, sim::EventKind::kObstacleHit).empty());
  EXPECT_EQ(stage.world().game().ammunition(slot_of(stage, 1), 0), 3);
}

TEST(Weapons, EachIsUsedOnTheLayersThatItReaches) {
  Stage stage(
      battle_of(kYeoman + block_of("red", "yeoman", {}) + block_of("blue", "dummy", {1000, 0}),
                {"types.dummy.layers=['air']", "types.yeoman.weapons.bow.target_layers=['ground']",
                 "types.yeoman.weapons.knife={range_cm=1500, target_layers=['air']}"}));
  EXPECT_THAT(weapons_of_hits_until(stage, 100),
              testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(1)));
}

TEST(Weapons, AMissileLeavesFromItsOwnWeaponsMuzzle) {
  Stage stage(battle_of(R"(
[types.tower]
radius_cm = 100
immovable = true
height_cm = 900
weapons.spike = { range_cm = 30, muzzle_height_cm = 100 }
weapons.bow = { range_cm = 5000, delivery = "straight" }
[[obstacles]]
at_cm = [300, 0]
size_cm = [50, 2000]
)" + block_of("red", "tower", {}) +
                        block_of("blue", "dummy", {3000, 0})));
  EXPECT_THAT(weapons_of_hits_until(stage, 300), testing::SizeIs(testing::Gt(5)));
}

// Of a line of 120 that is sent at distant dummies, in 40 s.
double harm_by_a_line(const std::string& weapons, const std::string& more = "") {
  Stage stage(battle_of("[types.both]\nradius_cm = 40\n" + weapons + more +
                        block_of("red", "both", {}, 10, 12, kInLine) +
                        block_of("blue", "dummy", {6000, 0}, 3, 12)));
  stage.run_to(30);
  stage.give(kRed, for_regiment(1, {.kind = sim::OrderKind::kAttackRegiment,
                                    .target_regiment = sim::RegimentId{2}}));
  stage.run_to(1230);
  return 36 * kDummyHealth - stage.health(121, 156);
}

const std::string kBow = "weapons.bow = { range_cm = 3000, damage = 1, delivery = 'ballistic' }\n";
const std::string kSword = "weapons.sword = { range_cm = 30 }\n";

TEST(Weapons, ALineShootsAsWellWhicheverWeaponIsListedFirst) {
  const double usual = harm_by_a_line(kBow + kSword);
  EXPECT_GT(usual, 2500);
  EXPECT_NEAR(harm_by_a_line(kSword + kBow), usual, usual / 20);
}

TEST(Weapons, ALineObeysAndAdvancesThoughItsFirstManIsStunned) {
  const std::string trap =
      "[statuses.stun]\nattack_rate = 0\n[abilities.faint]\nstatuses = 'stun'\n"
      "[[script]]\nteam = 'red'\norder = { kind = 'cast', name = 'faint', uids = [1] }\n";
  const double usual = harm_by_a_line(kBow + kSword);
  const double stunned = harm_by_a_line(kBow + kSword + "abilities = 'faint'\n", trap);
  EXPECT_LT(stunned, usual);
  EXPECT_GT(stunned, 0.9 * usual);
}

TEST(Weapons, ALineAdvancesToItsOwnRangeThoughItsFirstManShootsFurther) {
  const std::string gift =
      "[statuses.far]\nrange = 2\n[abilities.aim]\nstatuses = 'far'\n"
      "[[script]]\nteam = 'red'\norder = { kind = 'cast', name = 'aim', uids = [1] }\n";
  EXPECT_GT(harm_by_a_line(kBow + "abilities = 'aim'\n", gift), 0.9 * harm_by_a_line(kBow));
}

TEST(Weapons, ThoseWithoutAmmunitionIgnoreAnOrderToAttack) {
  Stage stage(battle_of(block_of("red", "archer", {}) + block_of("blue", "dummy", {1500, 0}),
                        {"types.archer.weapon.ammunition=1"}));
  stage.run_to(100);
  stage.give(kRed, for_regiment(1, {.kind = sim::OrderKind::kAttackUnit, .target = sim::Uid{2}}));
  stage.run_to(400);
  EXPECT_LT(stage.position(1).x, 100);
}

TEST(Weapons, ALineBreaksAWallThoughItsFirstManHoldsHisFire) {
  Stage stage(battle_of(block_of("red", "footman", {}, 3, 10, kInLine) +
                        "[[obstacles]]\nat_cm = [3000, 0]\nsize_cm = [100, 30000]\nhealth = 500"));
  sim::Order peace{.kind = sim::OrderKind::kSetStance, .stance = sim::Stance::kHoldFire};
  peace.units = {.kind = sim::SelectionKind::kUids, .uids = {sim::Uid{1}}};
  stage.give(kRed, peace);
  stage.give(kRed,
             for_regiment(1, {.kind = sim::OrderKind::kAttackMove, .to_subcm = at_cm(6000, 0)}));
  EXPECT_EQ(events_until(stage, 600, sim::EventKind::kObstacleDestroyed).size(), 1U);
}

}  // namespace
}  // namespace phalanx::behaviour
