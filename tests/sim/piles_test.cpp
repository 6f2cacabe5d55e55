#include "sim/physics/solver.h"
#include "sim/version1/barrier_contacts.h"
#include "tests/sim/battles.h"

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
  const auto workers = make_thread_pool(2);
  const BodyRules rules(scenario);
  Grid grid(scenario);
  Solver solver(scenario, rules, kScalarKernels, grid,
                [] { return std::make_unique<version1::BarrierContacts>(); });
  grid.update(units, *workers);
  solver.find_neighbours(ObstacleMap(scenario, state.obstacles), units, units.type.values(),
                         *workers);
  EXPECT_LE(solver.listed_bytes(), kMaxListBytesPerBody * units.size());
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

}  // namespace
}  // namespace phalanx::sim
