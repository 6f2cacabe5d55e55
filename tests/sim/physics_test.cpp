#include <algorithm>

#include "sim/physics/body_rules.h"
#include "sim/terrain/shapes.h"
#include "tests/sim/battles.h"

namespace phalanx::sim {
namespace {

Order push_to(Vec2 to) { return {.kind = OrderKind::kMove, .pathfind = false, .to_subcm = to}; }

UnitType horse() {
  UnitType type = footman();
  type.half_length_subcm = cm(80);
  type.turn_q16_per_tick = kFullTurnQ16 / 120;
  return type;
}

double top_speed_cm_per_tick(const World& world) {
  double top = 0;
  for (const Slot unit : world.state().units.slots())
    top = std::max(top, distance_cm(world.state().units.velocity[unit], {}));
  return top;
}

TEST(Physics, AnOverlapIsSharedByInverseMass) {
  UnitType heavy = footman();
  heavy.mass_milli = 3'000;
  Scenario scenario = scenario_of({footman(), heavy});
  add_block(scenario, kRed, 0, at_cm(-38, 0));
  add_block(scenario, kRed, 1, at_cm(38, 0));
  World world = start(scenario);
  world.step();
  const double light_moved = distance_cm(position_of(world, 1), at_cm(-38, 0));
  EXPECT_GT(light_moved, 2);
  EXPECT_NEAR(light_moved / distance_cm(position_of(world, 2), at_cm(38, 0)), 3, 0.1);
}

TEST(Physics, BodiesOnOnePointSpreadWithoutBeingFlungAndComeToRest) {
  Scenario scenario = scenario_of({footman()});
  add_block(scenario, kRed, 0, {}, {25, 40}, 0);
  World world = start(scenario);
  for (int tick = 0; tick < 450; ++tick) {
    world.step();
    ASSERT_LT(top_speed_cm_per_tick(world), 20) << tick;
  }
  EXPECT_LT(worst_overlap_cm(world, 40), 2);
  // Packed tightly, they would fill a circle of 1,330 cm.
  EXPECT_TRUE(Rect::around({}, cm(2200)).contains(extent(positions(world)).min));
  EXPECT_TRUE(Rect::around({}, cm(2200)).contains(extent(positions(world)).max));
  EXPECT_LT(top_speed_cm_per_tick(world), 0.2);
}

TEST(Physics, NoPairOfALargePileTravelsOnTogether) {
  Scenario scenario = scenario_of({footman()});
  add_block(scenario, kRed, 0, {}, {50, 100}, 0);
  World world = start(scenario);
  run(world, 450);
  // Packed tightly, they would fill a circle of 2,970 cm.
  EXPECT_TRUE(Rect::around({}, cm(4500)).contains(extent(positions(world)).min));
  EXPECT_TRUE(Rect::around({}, cm(4500)).contains(extent(positions(world)).max));
}

TEST(Physics, TwoPressingCrowdsDoNotInterpenetrate) {
  Scenario scenario = scenario_of({footman()});
  for (const int side : {-1, 1}) {
    Regiment& regiment =
        add_block(scenario, side < 0 ? kRed : kBlue, 0, at_cm(side * 1100, 0), {20, 50});
    regiment.jitter_subcm = cm(8);
    regiment.order = order_to(OrderKind::kMove, at_cm(-side * 2900, 0));
  }
  World world = start(scenario);
  run(world, 150);
  EXPECT_GT(worst_overlap_cm(world, 40), 0);
  EXPECT_LT(worst_overlap_cm(world, 40), 8);
}

TEST(Physics, AThousandUnitsPressedAgainstAThinSlantedWallStayOnTheirSide) {
  Scenario scenario = scenario_of({footman()});
  add_block(scenario, kRed, 0, at_cm(-3000, 0), {50, 20}).order = push_to(at_cm(6000, 0));
  const PlacedShape wall = place(add_wall(scenario, {}, {2, 60'000}, 20).shape);
  World world = start(scenario);
  std::int32_t nearest_subcm = cm(100);
  for (int tick = 0; tick < 600; ++tick) {
    world.step();
    for (const Vec2 position : positions(world)) {
      const SurfaceOffset surface = wall.offset_of(position);
      ASSERT_LT(surface.outward.x, 0) << tick;
      nearest_subcm = std::min(nearest_subcm, surface.distance_subcm);
    }
  }
  EXPECT_NEAR(nearest_subcm, cm(40), cm(1));
}

TEST(Physics, NeitherSpeedNorKnockbackNorAGiantTakesABodyThroughAWall) {
  UnitType dart = footman();
  dart.radius_subcm = cm(5);
  dart.speed_subcm_per_tick = dart.acceleration_subcm_per_tick2 = cm(1000);
  dart.health_milli = bounds::kHealthMilli.max;
  UnitType giant = armed(footman(), {.range_subcm = cm(500),
                                     .cooldown_ticks = 2,
                                     .area = DamageArea::kRadial,
                                     .area_radius_subcm = cm(300),
                                     .knockback_subcm_per_tick = cm(1000)});
  giant.radius_subcm = cm(400);
  giant.mass_milli = 1'000'000;
  UnitType bulldozer = giant;
  bulldozer.weapon.reset();
  Scenario scenario = scenario_of({dart, footman(), giant, bulldozer});
  add_block(scenario, kRed, 0, at_cm(-3000, 3000)).order = push_to(at_cm(9000, 3000));
  add_block(scenario, kRed, 1, at_cm(-300, 0), {5, 40});
  add_block(scenario, kBlue, 2, at_cm(-1200, 1200)).order =
      order_to(OrderKind::kAttackMove, at_cm(-400, 1200));
  add_block(scenario, kBlue, 3, at_cm(-1200, -1200)).order = push_to(at_cm(3000, -1200));
  add_wall(scenario, {}, {1, 2'000'000});  // knockback this strong throws a body 1.5 km
  World world = start(scenario);
  for (int tick = 0; tick < 150; ++tick) {
    world.step();
    ASSERT_LT(extent(positions(world)).max.x, 0) << tick;
  }
  EXPECT_GT(position_of(world, 1).x, cm(-6));
}

TEST(Physics, AFastBodyDoesNotStepOverAStandingOne) {
  UnitType fast = footman();
  fast.speed_subcm_per_tick = fast.acceleration_subcm_per_tick2 = cm(300);
  UnitType post = footman();
  post.immovable = true;
  Scenario scenario = scenario_of({fast, post});
  add_block(scenario, kRed, 0, at_cm(-1000, 0)).order = push_to(at_cm(5000, 0));
  add_block(scenario, kBlue, 1, {});
  World world = start(scenario);
  for (int tick = 0; tick < 30; ++tick) {
    world.step();
    ASSERT_LT(position_of(world, 1).x, cm(-40)) << tick;
  }
  EXPECT_GT(position_of(world, 1).x, cm(-200));
  EXPECT_EQ(position_of(world, 2), Vec2{});
}

TEST(Physics, AFastTypeThatIsNotOnTheFieldChangesNothingUnderVersion2) {
  UnitType dart = footman();
  dart.radius_subcm = cm(5);
  dart.speed_subcm_per_tick = cm(100);
  const auto hashes_with = [](std::vector<UnitType> types) {
    Scenario scenario = scenario_of(std::move(types));
    scenario.rules_version = 2;
    add_block(scenario, kRed, 0, {}, {5, 5}, 60);
    World world = start(scenario);
    run(world, 10);
    return world.hashes();
  };
  EXPECT_EQ(hashes_with({footman(), dart}), hashes_with({footman()}));
}

TEST(Physics, SmallFastBodiesKeepTheirSpeedInASwarmAndDoNotPassThroughEachOther) {
  UnitType dart = footman();
  dart.radius_subcm = cm(10);
  dart.speed_subcm_per_tick = cm(100);
  dart.acceleration_subcm_per_tick2 = cm(20);
  Scenario scenario = scenario_of({dart});
  add_block(scenario, kRed, 0, at_cm(0, 9'000), {5, 5}, 22).order = push_to(at_cm(50'000, 9'000));
  add_block(scenario, kRed, 0, at_cm(-1'000, 0)).order = push_to(at_cm(5'000, 0));
  add_block(scenario, kBlue, 0, at_cm(1'013, 0)).order = push_to(at_cm(-5'000, 0));
  World world = start(scenario);
  for (int tick = 0; tick < 14; ++tick) {
    world.step();
    ASSERT_LT(position_of(world, 26).x, position_of(world, 27).x) << tick;
  }
  EXPECT_LT(distance_cm(position_of(world, 26), position_of(world, 27)), 60);
  EXPECT_GT(position_of(world, 13).x, cm(1'150));
}

TEST(Physics, ACrowdWedgedInAPenComesToACompleteRestUnderVersion2) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Scenario scenario = scenario_of({footman()});
    scenario.rules_version = 2;
    scenario.seed = seed;
    for (const std::int32_t side : {-1, 1}) {
      add_wall(scenario, at_cm(side * 350, 0), {100, 800});
      add_wall(scenario, at_cm(0, side * 350), {800, 100});
    }
    add_block(scenario, kRed, 0, {}, {8, 8}, 70).jitter_subcm = cm(10);
    World world = start(scenario);
    run(world, 600);
    const std::vector<Vec2> before = positions(world);
    run(world, 7);
    EXPECT_GT(worst_overlap_cm(world, 40), 1) << seed;
    EXPECT_EQ(positions(world), before) << seed;
  }
}

TEST(Physics, AGiantWadesThroughInfantryThatStopsALightBodyOfItsSize) {
  const auto progress_cm = [](std::int32_t mass_milli) {
    UnitType giant = footman();
    giant.radius_subcm = cm(300);
    giant.mass_milli = mass_milli;
    Scenario scenario = scenario_of({giant, footman()});
    add_block(scenario, kRed, 0, at_cm(-1500, 0)).order = push_to(at_cm(2000, 0));
    add_block(scenario, kBlue, 1, {}, {20, 30}).jitter_subcm = cm(8);
    World world = start(scenario);
    run(world, 330);
    return position_of(world, 1).x / kSubcmPerCm;
  };
  EXPECT_GT(progress_cm(500'000), 1900);
  EXPECT_LT(progress_cm(1'000), -900);
}

TEST(Physics, FlyersPassOverGroundUnitsAndWalls) {
  UnitType flyer = footman();
  flyer.layers = kAirLayer;
  Scenario scenario = scenario_of({flyer, footman()});
  add_block(scenario, kRed, 0, at_cm(-1000, 0)).order = order_to(OrderKind::kMove, at_cm(1000, 0));
  add_block(scenario, kBlue, 1, at_cm(400, 0));
  add_wall(scenario, {}, {100, 4000});
  World world = start(scenario);
  run(world, 200);
  EXPECT_LT(distance_cm(position_of(world, 1), at_cm(1000, 0)), 2);
  EXPECT_EQ(position_of(world, 2), at_cm(400, 0));
}

TEST(Physics, CapsulesMeetAtTheirEndsSidesAndCrossings) {
  const auto settled_gap_cm = [](Vec2 offset, std::int32_t second_facing_q16) {
    Scenario scenario = scenario_of({horse()});
    add_block(scenario, kRed, 0, {});
    add_block(scenario, kRed, 0, offset).facing_q16 = second_facing_q16;
    World world = start(scenario);
    run(world, 60);
    const Units& units = world.state().units;
    EXPECT_FALSE(within_gap(scenario, units, Slot{0}, Slot{1}, -cm(1)));
    return distance_cm(position_of(world, 1), position_of(world, 2));
  };
  EXPECT_NEAR(settled_gap_cm(at_cm(238, 0), 0), 245, 6);
  EXPECT_NEAR(settled_gap_cm(at_cm(0, 78), 0), 85, 6);
  EXPECT_EQ(settled_gap_cm(at_cm(0, 81), 0), 81);
  EXPECT_GE(settled_gap_cm({}, kFullTurnQ16 / 4), 159);
}

TEST(Physics, ACapsuleTurnsNoFasterThanItsRate) {
  Scenario scenario = scenario_of({horse()});
  Regiment& regiment = add_block(scenario, kRed, 0, {});
  regiment.facing_q16 = 0;
  regiment.order = order_to(OrderKind::kMove, at_cm(0, 100'000));
  World world = start(scenario);
  run(world, 15);
  EXPECT_NEAR(angle_q16_of(world.state().units.facing[Slot{0}]), kFullTurnQ16 / 8.0, 60);
  run(world, 20);
  EXPECT_NEAR(angle_q16_of(world.state().units.facing[Slot{0}]), kFullTurnQ16 / 4.0, 120);
}

TEST(Physics, ACapsuleCannotSwingItsEndThroughAWall) {
  UnitType ram = horse();
  ram.half_length_subcm = cm(300);
  ram.turn_q16_per_tick = bounds::kTurnQ16PerTick.max;
  Scenario scenario = scenario_of({ram});
  Regiment& regiment = add_block(scenario, kRed, 0, at_cm(-50, 0));
  regiment.facing_q16 = kFullTurnQ16 / 4;
  regiment.order = order_to(OrderKind::kMove, at_cm(-2000, 0));
  add_wall(scenario, {}, {2, 5000});
  World world = start(scenario);
  for (int tick = 0; tick < 250; ++tick) {
    world.step();
    const Segment shaft = shaft_of(scenario, world.state().units, Slot{0});
    ASSERT_LT(std::max(shaft.from.x, shaft.to.x), 0) << tick;
  }
  EXPECT_LT(distance_cm(position_of(world, 1), at_cm(-2000, 0)), 5);
}

TEST(Physics, UnitsStayInsideTheWorld) {
  const Vec2 corner = bounds::kWorld.max;
  Scenario scenario = scenario_of({footman()});
  add_block(scenario, kRed, 0, corner - at_cm(1000, 1000), {10, 10}).order =
      order_to(OrderKind::kMove, corner);
  World world = start(scenario);
  run(world, 200);
  EXPECT_EQ(extent(positions(world)).max, corner);
}

}  // namespace
}  // namespace phalanx::sim
