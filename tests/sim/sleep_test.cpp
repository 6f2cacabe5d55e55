#include <algorithm>

#include "tests/sim/battles.h"
#include "tests/sim/solver_rig.h"

namespace phalanx::sim {
namespace {

// A restored world knows nothing of what has settled, so its first step solves every body.
void step_beside_a_world_that_never_sleeps(World& world, int ticks,
                                           const std::vector<TeamOrder>& orders = {}) {
  for (int tick = 0; tick < ticks; ++tick) {
    World wakeful = World::restore(world.scenario(), world.snapshot()).value();
    const TickInput input{world.tick() + 1, tick == 0 ? orders : std::vector<TeamOrder>{}};
    world.step(input);
    wakeful.step(input);
    ASSERT_EQ(world.hashes().state, wakeful.hashes().state) << raw(world.tick());
  }
}

UnitType giant() {
  UnitType type = footman();
  type.radius_subcm = cm(1'500);
  type.mass_milli = 5'000'000;
  return type;
}

TEST(Sleep, BlocksFarFromAnyMovementAreLeftOut) {
  const Scenario scenario = scenario_of({footman(), giant()});
  State state;
  Units& units = state.units;
  constexpr std::size_t kUnits = 20'000;  // a line of 20 km
  for (const Slot unit : units.append_rows(1, kUnits)) {
    units.position.set(unit, at_cm(100 * static_cast<std::int32_t>(raw(unit)), 0));
  }
  SolverRig rig(scenario, state);
  const auto awake_in_a_tick = [&] {
    rig.find_neighbours();
    rig.solve();
    return std::ranges::count_if(rig.grid.blocks(), [](const auto& block) { return block->awake; });
  };
  EXPECT_EQ(awake_in_a_tick(), 489);
  EXPECT_EQ(awake_in_a_tick(), 0);
  units.velocity.set(slot_at(kUnits / 2), {0, cm(1)});
  EXPECT_EQ(awake_in_a_tick(), 3);
  EXPECT_EQ(units.position[slot_at(kUnits / 2)].y,
            cm(1) / rig.rules.substeps() * rig.rules.substeps());

  units.velocity.set(slot_at(kUnits / 2), {});
  const Slot newcomer = units.append_row(kUnits + 1);
  units.type[newcomer] = 1;
  units.position.set(newcomer, at_cm(100'000, 2'000));
  awake_in_a_tick();
  EXPECT_EQ(awake_in_a_tick(), 3);
}

TEST(Sleep, AGiantWakesThoseInItsWayInTime) {
  Scenario scenario = scenario_of({footman(), giant()});
  scenario.grid.block_cells = 8;
  add_block(scenario, kRed, 0, at_cm(21'600, 0), {500, 2}, 80);
  add_block(scenario, kRed, 1, {});
  World world = start(scenario);
  run(world, 3);
  const Order push{.kind = OrderKind::kMove, .pathfind = false, .to_subcm = at_cm(30'000, 0)};
  const Vec2 at_rest = position_of(world, 1);
  step_beside_a_world_that_never_sleeps(world, 60, {{kRed, for_regiment(2, push)}});
  EXPECT_GT(distance_cm(position_of(world, 1), at_rest), 100);
}

TEST(Sleep, APushThroughATouchingLineWakesItInTime) {
  UnitType ram = footman();
  ram.mass_milli = 1'000'000;
  Scenario scenario = scenario_of({footman(), ram});
  add_block(scenario, kRed, 0, at_cm(63'000, 0), {1500, 1},
            80);  // from 3,040 cm on, over 30 blocks
  add_block(scenario, kRed, 1, at_cm(2'900, 0));
  World world = start(scenario);
  run(world, 3);
  const Order push{.kind = OrderKind::kMove, .pathfind = false, .to_subcm = at_cm(30'000, 0)};
  step_beside_a_world_that_never_sleeps(world, 120, {{kRed, for_regiment(2, push)}});
  EXPECT_GT(position_of(world, 20).x, cm(3'040 + 19 * 80));  // in the second block
}

TEST(Sleep, ADeathATurnAndAClosingGateEachWakeThoseWhoRest) {
  UnitType post = footman();
  post.immovable = true;
  UnitType lance = footman();
  lance.half_length_subcm = cm(60);
  lance.speed_subcm_per_tick = 0;
  Scenario scenario = scenario_of({footman(), post, lance});
  // Wedged between two posts, of which one is alone in the next block.
  add_block(scenario, kRed, 0, at_cm(30, 0));
  add_block(scenario, kRed, 1, at_cm(100, 0));
  add_block(scenario, kBlue, 1, at_cm(-40, 0));
  add_block(scenario, kRed, 2, at_cm(50'000, 0)).facing_q16 = 0;
  add_block(scenario, kRed, 0, at_cm(50'000, 90));
  add_block(scenario, kRed, 0, at_cm(100'000, 0));
  Obstacle& gate = add_wall(scenario, at_cm(100'030, 0), {20, 400});
  gate.open = true;
  gate.owner = kRed;
  World world = start(scenario);
  run(world, 3);
  const std::vector<Vec2> at_rest = positions(world);

  step_beside_a_world_that_never_sleeps(world, 3, {{kBlue, {.kind = OrderKind::kSurrender}}});
  EXPECT_LT(position_of(world, 1).x, at_rest[0].x);
  run(world, 60);
  const Order turn{
      .kind = OrderKind::kMove, .to_subcm = at_cm(50'000, 5'000), .facing_q16 = kFullTurnQ16 / 4};
  step_beside_a_world_that_never_sleeps(world, 20, {{kRed, for_regiment(4, turn)}});
  EXPECT_NE(position_of(world, 5), at_rest[4]);
  step_beside_a_world_that_never_sleeps(
      world, 3, {{kRed, {.kind = OrderKind::kCloseObstacle, .obstacle = ObstacleId{1}}}});
  EXPECT_LT(position_of(world, 6).x, at_rest[5].x);
}

}  // namespace
}  // namespace phalanx::sim
