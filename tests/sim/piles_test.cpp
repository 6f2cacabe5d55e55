#include <algorithm>

#include "tests/sim/battles.h"
#include "tests/sim/solver_rig.h"

namespace phalanx::sim {
namespace {

Scenario discs_and_capsules() {
  UnitType horse = footman();
  horse.half_length_subcm = cm(60);
  return scenario_of({footman(), horse});
}

// No scenario may start like this, but a snapshot can hold it and spawn orders can build it.
TEST(Piles, TheListsOfAPileDoNotGrowWithItsSquare) {
  const Scenario scenario = discs_and_capsules();
  State state;
  Units& units = state.units;
  for (const Slot unit : units.append_rows(1, 100'000)) units.type[unit] = raw(unit) % 2;
  SolverRig rig(scenario, state, 2);
  rig.find_neighbours();
  EXPECT_LE(rig.solver->listed_bytes(), kMaxListBytesPerBody * units.size());
}

// The hash comes from a solver that kept every list.
TEST(Piles, APileWithNoRoomForItsListsSpreadsAsItAlwaysDidUnderVersion1) {
  Scenario scenario = discs_and_capsules();
  scenario.rules_version = 1;
  add_block(scenario, kRed, 0, {}, {20, 20}, 0);
  add_block(scenario, kRed, 1, {}, {10, 15}, 0);
  World world = start(scenario, {.workers = make_thread_pool(2)});
  run(world, 10);
  EXPECT_EQ(world.hashes().state, 0xc02fa0bb7bed3d70U);
}

Scenario under_version_2(Scenario scenario) {
  scenario.rules_version = 2;
  return scenario;
}

std::size_t count_neighbours(SolverRig& rig) {
  std::size_t count = 0;
  rig.solver->for_each_neighbour(rig.units, [&](Slot /*unit*/, Slot /*other*/) { ++count; });
  return count;
}

TEST(Piles, OnlyTheFirstFewOnOnePointTouchAndTheRestDriftApart) {
  const Scenario scenario = under_version_2(discs_and_capsules());
  State state;
  for (const Slot unit : state.units.append_rows(1, 10'000)) state.units.type[unit] = 1;
  SolverRig rig(scenario, state);
  rig.find_neighbours();
  EXPECT_EQ(count_neighbours(rig), 3U * 2) << "three capsules touch each other";
  for (int tick = 0; tick < 30; ++tick) {
    rig.solve();
    rig.find_neighbours();
    ASSERT_LT(count_neighbours(rig), 30 * state.units.size()) << tick;
  }
  const auto is_out = [&](Slot unit) { return length(state.units.position[unit]) > cm(200); };
  EXPECT_GT(std::ranges::count_if(list_slots(state.units.slots()), is_out), 6'000);
}

// Each of these small bodies sweeps past all the others in a tick.
TEST(Piles, BodiesWhoseListsFindNoRoomMoveAsThoseWhoseListsDo) {
  UnitType dart = footman();
  dart.radius_subcm = cm(2);
  dart.speed_subcm_per_tick = cm(300);
  const auto positions_among = [&](std::int32_t bystanders) {
    const Scenario scenario = under_version_2(scenario_of({dart}));
    State state;
    Units& units = state.units;
    constexpr std::int32_t kDarts = 100;
    for (const Slot unit : units.append_rows(1, kDarts + bystanders)) {
      const auto index = static_cast<std::int32_t>(raw(unit));
      const bool is_dart = index < kDarts;
      units.position.set(unit, is_dart ? at_cm(500 + index % 10 * 5, 500 + index / 10 * 5)
                                       : at_cm(1'500 + index % 40 * 50, index / 40 * 50));
      if (is_dart) units.velocity.set(unit, at_cm(index % 7 * 60 - 180, index % 5 * 90 - 180));
    }
    SolverRig rig(scenario, state);
    rig.find_neighbours();
    EXPECT_EQ(rig.solver->listed_bytes() > 0, bystanders > 0);
    rig.solve();
    std::vector<Vec2> positions;
    for (const Slot unit : SlotRange{0, kDarts}) positions.push_back(units.position[unit]);
    return positions;
  };
  EXPECT_EQ(positions_among(0), positions_among(1'500));
}

}  // namespace
}  // namespace phalanx::sim
