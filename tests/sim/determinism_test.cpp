#include <set>

#include "tests/sim/battles.h"

namespace phalanx::sim {
namespace {

constexpr int kLoggedTicks = 160;

struct TickLog {
  TickHashes hashes;
  std::vector<Event> events;

  friend bool operator==(const TickLog&, const TickLog&) = default;
};

std::vector<TickLog> log_of(const Scenario& scenario, WorldOptions options = {}) {
  World world = start(scenario, std::move(options));
  std::vector<TickLog> log;
  for (int tick = 0; tick < kLoggedTicks; ++tick) {
    world.step();
    log.push_back({world.hashes(), {world.events().begin(), world.events().end()}});
  }
  return log;
}

TEST(Determinism, TheTestBattleHasEveryKindOfEvent) {
  std::set<EventKind> kinds;
  for (const TickLog& tick : log_of(every_mechanic())) {
    for (const Event& event : tick.events) kinds.insert(event.kind);
  }
  EXPECT_EQ(kinds.size(), raw(EventKind::kObstacleDestroyed) + 1U);
}

TEST(Determinism, ThreadsSimdLevelAndBlockSizeChangeNoHashAndNoEvent) {
  Scenario scenario = every_mechanic();
  const std::vector<TickLog> expected = log_of(scenario);
  for (const std::size_t threads : {2, 7}) {
    EXPECT_TRUE(log_of(scenario, {.workers = make_thread_pool(threads)}) == expected)
        << threads << " threads";
  }
  for (const SimdLevel level : available_simd_levels()) {
    EXPECT_TRUE(log_of(scenario, {.simd = level}) == expected) << name_of(level);
  }
  for (const std::int32_t block_cells : {4, 64}) {
    scenario.grid.block_cells = block_cells;
    EXPECT_TRUE(log_of(scenario) == expected) << "blocks of " << block_cells;
  }
  scenario.seed = 2;
  EXPECT_NE(log_of(scenario).back().hashes.state, expected.back().hashes.state);
}

// The restored world has no flow field, neighbour list or grid order of the first one's.
TEST(Determinism, ASnapshotOfAnyTickContinuesBitForBit) {
  const Scenario scenario = every_mechanic();
  World world = start(scenario);
  for (int tick = 0; tick < kLoggedTicks; ++tick) {
    World restored = World::restore(scenario, world.snapshot()).value();
    ASSERT_EQ(restored.hashes(), world.hashes()) << tick;
    world.step();
    restored.step();
    ASSERT_EQ(restored.hashes(), world.hashes()) << tick;
  }
}

TEST(Determinism, WorldsInOneProcessDoNotAffectEachOther) {
  const std::vector<TickLog> alone = log_of(every_mechanic());
  Scenario other_scenario = every_mechanic();
  other_scenario.seed = 9;
  const auto workers = make_thread_pool(2);
  World world = start(every_mechanic(), {.workers = workers});
  World other = start(other_scenario, {.workers = workers});
  for (int tick = 0; tick < 60; ++tick) {
    other.step();
    world.step();
    ASSERT_EQ(world.hashes(), alone[tick].hashes);
  }
}

}  // namespace
}  // namespace phalanx::sim
