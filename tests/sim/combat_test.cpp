#include <algorithm>
#include <set>

#include "sim/animation.h"
#include "tests/sim/battles.h"

namespace phalanx::sim {
namespace {

// Red's UID 1 at the origin with this weapon. Type 1 is an unarmed footman.
Scenario shooting_range(const Weapon& weapon) {
  Scenario scenario = scenario_of({armed(footman(), weapon), footman()});
  add_block(scenario, kRed, 0, {});
  return scenario;
}

Scenario against_one(const Weapon& weapon, std::int32_t x_cm) {
  Scenario scenario = shooting_range(weapon);
  add_block(scenario, kBlue, 1, at_cm(x_cm, 0));
  return scenario;
}

std::int32_t health_after(const Scenario& scenario, int ticks, std::int32_t uid) {
  World world = start(scenario);
  run(world, ticks);
  return health_of(world, uid);
}

TEST(Melee, BlowsLandAfterTheWindUpAndThenOnceACooldown) {
  Weapon weapon = sword();
  weapon.windup_ticks = 10;
  World world = start(against_one(weapon, 110));
  run(world, 10);
  EXPECT_EQ(animation_state(world.scenario(), world.state(), Slot{0}), AnimationState::kWindingUp);
  EXPECT_EQ(health_of(world, 2), 100'000);
  world.step();
  EXPECT_EQ(animation_state(world.scenario(), world.state(), Slot{0}), AnimationState::kRecovering);
  EXPECT_EQ(health_of(world, 2), 90'000);
  run(world, 29);
  EXPECT_EQ(health_of(world, 2), 90'000);
  world.step();
  EXPECT_EQ(health_of(world, 2), 80'000);
  EXPECT_EQ(health_after(against_one(weapon, 111), 60, 2), 100'000) << "out of range by 1 cm";
}

TEST(Melee, EqualsWhoCloseOnEachOtherDieOnTheSameTick) {
  for (std::int32_t apart_cm = 100; apart_cm < 4000; apart_cm += 333) {
    Scenario scenario = shooting_range(sword());
    scenario.regiments[0].order = order_to(OrderKind::kAttackMove, at_cm(apart_cm, 0));
    add_block(scenario, kBlue, 0, at_cm(apart_cm, 0)).order = order_to(OrderKind::kAttackMove, {});
    World world = start(scenario);
    while (!world.outcome().finished()) world.step();
    EXPECT_EQ(world.outcome().ending, Ending::kAnnihilation);
    EXPECT_EQ(world.winner_name(), std::nullopt) << apart_cm;
  }
}

TEST(Melee, AttackMoveChasesWhatIsInSightAlsoAfterArrivingAndMoveDoesNot) {
  const auto victim_health = [](OrderKind kind, std::int32_t victim_y_cm) {
    Scenario scenario = shooting_range(sword());
    scenario.regiments[0].order = order_to(kind, at_cm(200, 0));
    add_block(scenario, kBlue, 1, at_cm(200, 3000)).order =
        order_to(OrderKind::kMove, at_cm(200, victim_y_cm));
    return health_after(scenario, 600, 2);
  };
  EXPECT_EQ(victim_health(OrderKind::kAttackMove, 1400), 0);
  EXPECT_EQ(victim_health(OrderKind::kAttackMove, 1600), 100'000);
  EXPECT_EQ(victim_health(OrderKind::kMove, 1400), 100'000);
}

TEST(Melee, AWallStopsBlowsAndASwordCannotReachAFlyer) {
  Scenario walled = against_one(sword(), 100);
  add_wall(walled, at_cm(50, 0), {4, 500});
  EXPECT_EQ(health_after(walled, 40, 2), 100'000);

  Weapon ground_only = sword();
  ground_only.target_layers = kGroundLayer;
  Scenario overhead = against_one(ground_only, 100);
  overhead.types[1].layers = kAirLayer;
  EXPECT_EQ(health_after(overhead, 40, 2), 100'000);
}

TEST(Damage, ArmourStopsItsShareOfItsOwnDamageType) {
  Scenario scenario = against_one(sword(), 100);
  scenario.damage_types = {"normal", "pierce"};
  scenario.types[1].armour_milli = {0, 250};
  EXPECT_EQ(health_after(scenario, 1, 2), 90'000);
  scenario.types[0].weapon->damage_type = 1;
  EXPECT_EQ(health_after(scenario, 1, 2), 92'500);
}

TEST(Damage, CriticalHitsComeAtTheirChanceAndMultiply) {
  World world = start(against_one({.damage_milli = 10,
                                   .range_subcm = cm(30),
                                   .critical_chance_milli = 250,
                                   .critical_multiplier_milli = 3'000},
                                  100));
  const std::vector<Event> hits = run_collecting(world, 1000, EventKind::kHit);
  ASSERT_EQ(hits.size(), 1000U);
  EXPECT_NEAR(static_cast<double>(std::ranges::count_if(hits, &Event::critical)), 250, 45);
  for (const Event& hit : hits) ASSERT_EQ(hit.amount_milli, hit.critical ? 30 : 10);
}

TEST(Damage, BurnAndSlowLastTheirTime) {
  Scenario scenario = against_one({.range_subcm = cm(30),
                                   .cooldown_ticks = 1000,
                                   .burn_milli_per_tick = 500,
                                   .burn_ticks = 20,
                                   .slow_milli = 750,
                                   .slow_ticks = 60},
                                  100);
  scenario.regiments[1].order = order_to(OrderKind::kMove, at_cm(9000, 0));
  World world = start(scenario);
  run(world, 50);
  EXPECT_EQ(health_of(world, 2), 90'000);
  EXPECT_NEAR(world.state().units.velocity.x[Slot{1}], cm_per_s(100), 2);
  run(world, 30);
  EXPECT_NEAR(world.state().units.velocity.x[Slot{1}], cm_per_s(400), 2);
}

TEST(Damage, KnockbackThrowsALightBodyFurtherThanAHeavyOne) {
  const auto thrown_cm = [](std::int32_t mass_milli) {
    Scenario scenario = against_one(
        {.range_subcm = cm(30), .cooldown_ticks = 1000, .knockback_subcm_per_tick = cm_per_s(900)},
        100);
    scenario.types[1].mass_milli = mass_milli;
    World world = start(scenario);
    run(world, 60);
    return position_of(world, 2).x / kSubcmPerCm - 100;
  };
  EXPECT_NEAR(thrown_cm(1'000), 900.0 * 900 / 2400, 20);
  EXPECT_NEAR(thrown_cm(3'000), 300.0 * 300 / 2400, 10);
}

TEST(Damage, ABlastCatchesThoseInItsRadiusAndAlliesOnlyWithFriendlyFire) {
  for (const bool friendly_fire : {false, true}) {
    Weapon weapon = bow(Delivery::kBallistic);
    weapon.area = DamageArea::kRadial;
    weapon.area_radius_subcm = cm(200);
    Scenario scenario = against_one(weapon, 2000);
    scenario.combat.friendly_fire = friendly_fire;
    scenario.regiments[0].order = Order{.kind = OrderKind::kAttackUnit, .target = Uid{2}};
    add_block(scenario, kBlue, 1, at_cm(2000, 230));
    add_block(scenario, kBlue, 1, at_cm(2250, 0));
    add_block(scenario, kRed, 1, at_cm(2000, -200));
    World world = start(scenario);
    run(world, 40);
    EXPECT_EQ(health_of(world, 2), 90'000);
    EXPECT_EQ(health_of(world, 3), 90'000);
    EXPECT_EQ(health_of(world, 4), 100'000);
    EXPECT_EQ(health_of(world, 5), friendly_fire ? 90'000 : 100'000);
  }
}

TEST(Damage, ABeamPiercesAllOnItsLineUpToAWall) {
  Weapon weapon = bow(Delivery::kInstant);
  weapon.area = DamageArea::kBeam;
  weapon.area_radius_subcm = cm(10);
  Scenario scenario = against_one(weapon, 500);
  for (const Vec2 place : {at_cm(1500, 45), at_cm(1000, 60), at_cm(2500, 0)})
    add_block(scenario, kBlue, 1, place);
  add_wall(scenario, at_cm(2000, 0), {10, 500});
  World world = start(scenario);
  std::vector<Uid> struck;
  for (const Event& hit : run_collecting(world, 1, EventKind::kHit)) struck.push_back(hit.unit);
  EXPECT_EQ(struck, (std::vector{Uid{2}, Uid{3}}));
}

TEST(Projectiles, EachKindFliesForItsTimeAndHitsAWalkingTarget) {
  for (const Delivery delivery : {Delivery::kStraight, Delivery::kBallistic, Delivery::kHoming}) {
    Scenario scenario = shooting_range(bow(delivery));
    add_block(scenario, kBlue, 1, at_cm(2800, -2000)).order =
        order_to(OrderKind::kMove, at_cm(2800, 9000));
    World world = start(scenario);
    for (int tick = 0; tick < 200 && world.state().projectiles.size() == 0; ++tick) world.step();
    run(world, 15);
    ASSERT_EQ(world.state().projectiles.size(), 1U);
    EXPECT_EQ(world.state().projectiles.height[Slot{0}] > cm(600),
              delivery == Delivery::kBallistic);
    const std::vector<Event> impacts = run_collecting(world, 20, EventKind::kImpact);
    ASSERT_EQ(impacts.size(), 1U);
    EXPECT_EQ(impacts[0].unit, Uid{2}) << int{raw(delivery)};
    EXPECT_EQ(health_of(world, 2), 90'000);
  }
}

TEST(Projectiles, OnlyAHomingOneFollowsATargetThatDodges) {
  for (const Delivery delivery : {Delivery::kStraight, Delivery::kHoming}) {
    Scenario scenario = against_one(bow(delivery), 2800);
    scenario.script.push_back(
        {Tick{3}, kBlue, for_regiment(2, order_to(OrderKind::kMove, at_cm(2800, 9000)))});
    EXPECT_EQ(health_after(scenario, 60, 2), delivery == Delivery::kHoming ? 90'000 : 100'000);
  }
}

TEST(Projectiles, TheFastestOneHitsTheFirstThinBodyOrWallOnItsWay) {
  Weapon weapon = bow(Delivery::kStraight);
  weapon.projectile_speed_subcm_per_tick = bounds::kProjectileSpeedSubcmPerTick.max;
  Scenario scenario = against_one(weapon, 2000);
  scenario.types[1].radius_subcm = cm(1);
  add_block(scenario, kBlue, 1, at_cm(1000, 0));
  scenario.regiments[0].order = Order{.kind = OrderKind::kAttackUnit, .target = Uid{2}};
  EXPECT_EQ(health_after(scenario, 3, 3), 90'000);
  EXPECT_EQ(health_after(scenario, 3, 2), 100'000);

  add_wall(scenario, at_cm(500, 0), {1, 500}).open = true;
  scenario.script.push_back(
      {Tick{2}, kRed, {.kind = OrderKind::kCloseObstacle, .obstacle = ObstacleId{1}}});
  World world = start(scenario);
  const std::vector<Event> impacts = run_collecting(world, 3, EventKind::kImpact);
  ASSERT_EQ(impacts.size(), 1U);
  EXPECT_LT(distance_cm(impacts[0].at_subcm, at_cm(500, 0)), 2);
  EXPECT_EQ(health_of(world, 3), 100'000);
}

TEST(Projectiles, ALobClearsALowWallButNotATallOneAndNeedsSight) {
  const auto victim_health = [](std::int32_t height_cm, bool blocks_sight) {
    Scenario scenario = against_one(bow(Delivery::kBallistic), 2000);
    Obstacle& wall = add_wall(scenario, at_cm(1000, 0), {50, 1000});
    wall.height_subcm = cm(height_cm);
    wall.blocks_sight = blocks_sight;
    return health_after(scenario, 40, 2);
  };
  EXPECT_EQ(victim_health(300, false), 90'000);
  EXPECT_EQ(victim_health(900, false), 100'000);
  EXPECT_EQ(victim_health(300, true), 100'000);
}

TEST(Projectiles, AVolleyIsSpreadOverAMarchingBlockAndLedOntoIt) {
  Scenario scenario = scenario_of({armed(footman(), bow(Delivery::kBallistic)), footman()});
  add_block(scenario, kRed, 0, {}, {10, 10});
  add_block(scenario, kBlue, 1, at_cm(4500, 0), {10, 10}).order = order_to(OrderKind::kMove, {});
  World world = start(scenario);
  const std::vector<Event> hits = run_collecting(world, 200, EventKind::kHit);
  std::set<Uid> victims;
  for (const Event& hit : hits) victims.insert(hit.unit);
  EXPECT_GT(hits.size(), 90U);
  EXPECT_GE(victims.size(), 10U);
}

TEST(Melee, ACrowdDoesNotBulldozeTheFewThatItFights) {
  UnitType tough = footman();
  tough.health_milli = bounds::kHealthMilli.max;
  Scenario scenario = scenario_of({armed(footman(), sword()), tough});
  scenario.types[0].sight_subcm = cm(5000);
  add_block(scenario, kRed, 0, at_cm(-1800, 0), {25, 20}).order =
      order_to(OrderKind::kAttackMove, {});
  add_block(scenario, kBlue, 1, {}, {2, 10}).order = Order{.kind = OrderKind::kHold};
  World world = start(scenario);
  run(world, 600);
  EXPECT_LT(position_of(world, 510).x, cm(1200));
}

TEST(Targeting, PicksTheNearestEnemyThatItCanSee) {
  Scenario scenario = shooting_range(bow(Delivery::kInstant));
  add_block(scenario, kBlue, 1, at_cm(1200, 0), {15, 15});
  add_block(scenario, kBlue, 1, at_cm(-2600, 0));
  add_block(scenario, kBlue, 1, at_cm(-1800, 1800));
  add_wall(scenario, at_cm(300, 0), {20, 3000});
  World world = start(scenario);
  EXPECT_EQ(run_collecting(world, 1, EventKind::kHit).at(0).unit, Uid{228});
}

TEST(Siege, EachKindOfWeaponBreaksAGate) {
  for (Weapon weapon : {sword(), bow(Delivery::kStraight), bow(Delivery::kBallistic)}) {
    weapon.cooldown_ticks = 10;
    Scenario scenario = shooting_range(weapon);
    scenario.types[0].half_length_subcm = cm(150);
    scenario.regiments[0].order =
        Order{.kind = OrderKind::kAttackObstacle, .obstacle = ObstacleId{1}};
    add_wall(scenario, at_cm(3500, 900), {100, 600}).health_milli = 50'000;
    add_wall(scenario, at_cm(3500, -400), {100, 2000});
    World world = start(scenario);
    EXPECT_EQ(run_collecting(world, 450, EventKind::kObstacleHit).size(), 5U)
        << int{raw(weapon.delivery)};
    EXPECT_EQ(world.state().obstacles.size(), 1U);
  }
}

TEST(Combat, TheFirstVolleyAtAnAdvancingLineIsSpreadOverIt) {
  Scenario scenario = scenario_of({armed(footman(), bow(Delivery::kBallistic)), footman()});
  add_block(scenario, kRed, 0, {}, {1, 40}, 0).order = order_to(OrderKind::kHold, {});
  scenario.types[0].layers = 0;  // so that all stand on one point, with one nearest enemy
  const std::int32_t range = scenario.types[0].weapon.value().range_subcm;
  scenario.types[1].speed_subcm_per_tick = scenario.types[1].acceleration_subcm_per_tick2 = cm(600);
  add_block(scenario, kBlue, 1, {range + cm(1300), 0}, {1, 41}, 80).order =
      order_to(OrderKind::kMove, {});
  World world = start(scenario);
  while (world.state().units.ready_tick[Slot{0}] <= 1 && raw(world.tick()) < 100) world.step();
  const auto targets = world.state().units.target.values().first(40);
  EXPECT_LT(std::ranges::count(targets, 61), 20);  // the nearest
  EXPECT_EQ(std::ranges::count(targets, 0), 0);
}

}  // namespace
}  // namespace phalanx::sim
