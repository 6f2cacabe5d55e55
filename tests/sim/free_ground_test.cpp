#include <algorithm>

#include "sim/physics/body_rules.h"
#include "sim/terrain/shapes.h"
#include "tests/sim/battles.h"

namespace phalanx::sim {
namespace {

constexpr TypeId kHorse{1};

Scenario field_with_horses() {
  UnitType horse = footman();
  horse.half_length_subcm = cm(60);
  Scenario scenario = scenario_of({footman(), horse});
  scenario.rules_version = 2;
  return scenario;
}

void add_spawn(Scenario& scenario, std::int32_t tick, Vec2 at, std::int32_t count) {
  scenario.script.push_back(
      {.tick = Tick{tick},
       .team = kRed,
       .order = {.kind = OrderKind::kSpawn, .to_subcm = at, .type = kHorse, .count = count}});
}

int overlapping_pairs(const World& world) {
  const Units& units = world.state().units;
  int pairs = 0;
  for (const Slot unit : units.slots()) {
    for (const Slot other : SlotRange{0, raw(unit)})
      pairs += within_gap(world.scenario(), units, unit, other, -1) ? 1 : 0;
  }
  return pairs;
}

TEST(FreeGround, SpawnsOnOnePointStandAroundTheCrowdAndEachOther) {
  Scenario scenario = field_with_horses();
  add_block(scenario, kRed, 0, {}, {10, 10});
  for (std::int32_t order = 0; order < 30; ++order) add_spawn(scenario, 1 + order / 3, {}, 25);
  World world = start(scenario);
  for (int tick = 0; tick < 10; ++tick) {
    world.step();
    for (const Event& event : world.events())
      ASSERT_EQ(event.at_subcm, position_of(world, raw(event.unit)));
  }
  EXPECT_EQ(world.state().units.size(), 850U);
  EXPECT_EQ(overlapping_pairs(world), 0);
  // Side by side at a spawn's spacing, they would fill a square of 6,100 cm.
  const Rect filled = extent(positions(world));
  EXPECT_LT(filled.max.x - filled.min.x, cm(7'000));
}

TEST(FreeGround, ASpawnOnOpenGroundKeepsItsBlock) {
  Scenario scenario = field_with_horses();
  add_spawn(scenario, 1, at_cm(1'000, 0), 4);
  World world = start(scenario);
  world.step();
  EXPECT_EQ(positions(world), (std::vector{at_cm(890, -110), at_cm(1'110, -110), at_cm(890, 110),
                                           at_cm(1'110, 110)}));
}

TEST(FreeGround, ThoseWhoMakeWayStayOutOfAWallAndOnTheirSideOfIt) {
  Scenario scenario = field_with_horses();
  const PlacedShape wall = place(add_wall(scenario, at_cm(450, 0), {200, 20'000}).shape);
  for (std::int32_t tick = 1; tick <= 8; ++tick) add_spawn(scenario, tick, {}, 25);
  World world = start(scenario);
  run(world, 8);
  EXPECT_EQ(overlapping_pairs(world), 0);
  for (const Vec2 position : positions(world)) {
    ASSERT_LT(position.x, cm(450));
    ASSERT_GE(wall.offset_of(position).distance_subcm, cm(100));
  }
}

TEST(FreeGround, ThoseWhoFindNoRoomInAPenStillArrive) {
  Scenario scenario = field_with_horses();
  for (const std::int32_t side : {-1, 1}) {
    add_wall(scenario, at_cm(side * 500, 0), {100, 1'100});
    add_wall(scenario, at_cm(0, side * 500), {1'100, 100});
  }
  for (std::int32_t tick = 1; tick <= 5; ++tick) add_spawn(scenario, tick, {}, 9);
  World world = start(scenario);
  run(world, 30);
  EXPECT_EQ(world.state().units.size(), 45U);
  EXPECT_TRUE(Rect::around({}, cm(450)).contains(extent(positions(world)).min));
  EXPECT_TRUE(Rect::around({}, cm(450)).contains(extent(positions(world)).max));
}

TEST(FreeGround, ASpawnKeepsOffTilesThatBlockAndOnTheMap) {
  Scenario scenario = field_with_horses();
  Map& map = scenario.map.emplace(Map{.size_x = 40, .size_y = 40});
  map.grounds = {{.name = "grass"}, {.name = "water", .blocked_layers = kGroundLayer}};
  for (std::int32_t tile = 0; tile < 40 * 40; ++tile) map.tiles.push_back(tile % 40 < 10 ? 1 : 0);
  add_spawn(scenario, 1, at_cm(1'200, 200), 49);
  World world = start(scenario);
  world.step();
  EXPECT_EQ(overlapping_pairs(world), 0);
  const Rect filled = extent(positions(world));
  EXPECT_GE(filled.min.x, cm(1'100));
  EXPECT_GE(filled.min.y, cm(40));
}

}  // namespace
}  // namespace phalanx::sim
