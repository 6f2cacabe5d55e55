// What holds of every battle under every rules version. PHALANX_BATTLES=FIRST-LAST, or one seed,
// chooses the battles.

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "protocol/replay/self_check.h"
#include "sim/rules/validate.h"
#include "tests/compatibility/generator/random_battle.h"
#include "tests/compatibility/must.h"
#include "tests/compatibility/walls/wall_watch.h"
#include "tests/determinism/shuffling_workers.h"

namespace phalanx::compatibility {
namespace {

// These two kinds of battle cost the most, so only some seeds get them.
constexpr std::uint64_t kSeedsPerCrowd = 24;
constexpr std::uint64_t kSeedsPerSelfCheck = 6;
constexpr sim::Tick kCrowdTicks{50};

struct Battle {
  sim::Scenario scenario;
  sim::Tick last_tick = generator::kBattleTicks;
};

Battle battle_of(std::uint64_t seed, std::int32_t rules_version) {
  const sim::Scenario scenario = generator::random_scenario(seed, rules_version);
  if (seed % kSeedsPerCrowd != 2) return {scenario};
  return {generator::crowded(scenario), kCrowdTicks};
}

class RandomBattles : public testing::TestWithParam<std::int32_t> {
 protected:
  // Stops at the first that fails.
  static void for_each_battle(const std::function<void(const Battle&)>& play) {
    const char* given = std::getenv("PHALANX_BATTLES");
    const std::string seeds = given == nullptr ? "1-24" : given;
    const std::uint64_t last = std::stoull(seeds.substr(seeds.find('-') + 1));
    for (std::uint64_t seed = std::stoull(seeds); seed <= last && !HasFailure(); ++seed) {
      SCOPED_TRACE("to play this battle alone, set PHALANX_BATTLES=" + std::to_string(seed));
      std::cout << seed << ' ' << std::flush;  // a crash leaves no trace
      EXPECT_NO_THROW(play(battle_of(seed, GetParam())));
    }
    std::cout << '\n';
  }
};

// A world ignores an order that is not, so the other tests would pass and show less.
TEST_P(RandomBattles, AreWellFormedAndSoAreTheirOrders) {
  for (std::uint64_t seed = 1; seed <= 2'000; ++seed) {
    const auto valid = sim::validate(battle_of(seed, GetParam()).scenario);
    ASSERT_TRUE(valid) << "seed " << seed << ": " << valid.error().message();
  }
  for_each_battle([](const Battle& battle) {
    sim::World world = must(sim::World::create(battle.scenario));
    while (world.tick() < kCrowdTicks) {
      const sim::TickInput input = generator::random_input(world);
      const auto valid = sim::validate(battle.scenario, input);
      ASSERT_TRUE(valid) << valid.error().message();
      world.step(input);
    }
  });
}

struct Rival {
  std::string name;
  sim::World world;
};

// Steps the worlds together, and gives the first that strays from a plain one.
std::string first_to_stray(const Battle& battle, std::vector<Rival>& rivals,
                           const std::function<void(const sim::World&)>& after_tick = {}) {
  sim::World world = must(sim::World::create(battle.scenario));
  while (world.tick() < battle.last_tick) {
    const sim::TickInput input = generator::random_input(world);
    world.step(input);
    const sim::TickHashes hashes = world.hashes();
    for (Rival& rival : rivals) {
      rival.world.step(input);
      if (rival.world.hashes() != hashes ||
          !std::ranges::equal(rival.world.events(), world.events())) {
        return rival.name + " strays on tick " + std::to_string(raw(world.tick()));
      }
    }
    if (after_tick) after_tick(world);
  }
  return "";
}

TEST_P(RandomBattles, AgreeOnAnySimdLevelThreadsAndBlockSize) {
  for_each_battle([](const Battle& battle) {
    const sim::Scenario& scenario = battle.scenario;
    std::vector<Rival> rivals;
    const auto add = [&](const std::string& name, const sim::Scenario& rules,
                         sim::WorldOptions options) {
      rivals.push_back({name, must(sim::World::create(rules, std::move(options)))});
    };
    for (const sim::SimdLevel level : sim::available_simd_levels()) {
      add(std::string(name_of(level)), scenario, {.simd = level});
    }
    add("a pool of 3 threads", scenario, {.workers = sim::make_thread_pool(3)});
    add("a shuffled order of tasks", scenario,
        {.workers = std::make_shared<determinism::ShufflingWorkers>(scenario.seed)});
    for (const std::int32_t cells : {sim::bounds::kBlockCells.min, sim::bounds::kBlockCells.max}) {
      sim::Scenario resized = scenario;
      resized.grid.block_cells = cells;
      add("a block of " + std::to_string(cells), resized, {});
    }
    EXPECT_EQ(first_to_stray(battle, rivals), "");
  });
}

// The self-check follows a restored world for one tick. These live long enough for a cache that was
// rebuilt wrongly to matter.
TEST_P(RandomBattles, PlayOnTheSameFromASnapshot) {
  constexpr std::int32_t kTicksPerRestore = 13;
  constexpr std::size_t kTwins = 3;
  for_each_battle([](const Battle& battle) {
    const sim::Scenario& scenario = battle.scenario;
    std::vector<Rival> twins;
    const auto restore = [&](const sim::World& world) {
      if ((raw(world.tick()) + scenario.seed) % kTicksPerRestore != 0) return;
      if (twins.size() == kTwins) twins.erase(twins.begin());
      twins.push_back({"the world restored on tick " + std::to_string(raw(world.tick())),
                       must(sim::World::restore(scenario, world.snapshot()))});
    };
    EXPECT_EQ(first_to_stray(battle, twins, restore), "");
  });
}

TEST_P(RandomBattles, PassTheSelfCheckOnEveryTick) {
  const bool every_seed = std::getenv("PHALANX_BATTLES") != nullptr;
  for_each_battle([&](const Battle& battle) {
    const sim::Scenario& scenario = battle.scenario;
    if (!every_seed && scenario.seed % kSeedsPerSelfCheck != 1) return;
    sim::World world = must(sim::World::create(scenario));
    replay::SelfCheck self_check({});
    for (sim::TickInput input; world.tick() < battle.last_tick; world.step(input)) {
      if (const auto failure = self_check.check(world, input)) {
        FAIL() << "on tick " << raw(world.tick()) << ", " << failure->cause;
      }
      input = generator::random_input(world);
    }
  });
}

// The walls that are watched need not be those that the battle has.
std::string first_offence(const Battle& battle, const sim::Scenario& watched) {
  sim::World world = must(sim::World::create(battle.scenario));
  WallWatch watch(watched);
  for (; world.tick() <= battle.last_tick; world.step(generator::random_input(world))) {
    if (const auto offence = watch.observe(world.state())) return *offence;
  }
  return "";
}

TEST_P(RandomBattles, LetNobodyEnterOrCrossAWall) {
  for_each_battle(
      [](const Battle& battle) { EXPECT_EQ(first_offence(battle, battle.scenario), ""); });
}

TEST_P(RandomBattles, ShowOffencesOnceTheirWallsStopNobody) {
  std::string offences;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const sim::Scenario scenario = generator::random_scenario(seed, GetParam());
    sim::Scenario ghostly = scenario;
    for (sim::Obstacle& obstacle : ghostly.obstacles) obstacle.layers = 0;
    offences += first_offence({ghostly}, scenario) + "\n";
  }
  EXPECT_NE(offences.find("entered a wall"), std::string::npos) << offences;
}

INSTANTIATE_TEST_SUITE_P(Each, RandomBattles, testing::Range(1, sim::kRulesVersion + 1),
                         [](const auto& test) { return "version_" + std::to_string(test.param); });

}  // namespace
}  // namespace phalanx::compatibility
