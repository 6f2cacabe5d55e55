#include <gtest/gtest.h>

#include <iostream>

#include "client/thin/living_units.h"
#include "tests/server/render/support/theatre.h"

namespace phalanx::render::test {
namespace {

struct Cost {
  double frames = 0;
  double bytes = 0;
  double unit_updates = 0;
  double popups = 0;
  double worst_error_cm = 0;
};

// What the browser viewer's subscription costs from one tick to another, its first frame included.
Cost watch(Battle& battle, int first_tick, int last_tick) {
  while (raw(battle.world.tick()) < first_tick) battle.step();
  Watcher& watcher = battle.add_watcher({.overview_cells = 128});
  Cost cost;
  while (raw(battle.world.tick()) < last_tick) {
    battle.step();
    if (!battle.poll(watcher)) continue;
    cost.frames += 1;
    cost.bytes += static_cast<double>(watcher.last_frame.size());
    cost.unit_updates += static_cast<double>(client::count_living_units(watcher.picture()));
    cost.popups += static_cast<double>(popups(watcher.picture()).size());
    cost.worst_error_cm =
        std::max(cost.worst_error_cm, worst_error_cm(watcher.picture(), battle.world));
  }
  std::cout << cost.bytes / cost.unit_updates << " bytes a unit a frame, "
            << cost.bytes / cost.frames * 20 * 8 / 1e6 << " Mbit/s, error up to "
            << cost.worst_error_cm << " cm\n";
  return cost;
}

// Thin ranks of both teams in turn, which push through each other, so that everyone fights.
std::string melee_of_ten_thousand() {
  std::string toml = R"(
    [types.footman]
    radius_cm = 40
    health = 400
    weapon = { damage = 24, range_cm = 40, cooldown_s = 0.9, windup_s = 0.3, critical_chance = 0.1 }
  )";
  for (int rank = 0; rank < 100; ++rank) {
    toml +=
        std::string("[[regiments]]\ntype = 'footman'\nsize = [1, 100]\njitter_cm = 20\nteam = ") +
        (rank % 2 == 0 ? "'red'" : "'blue'") + "\nat_cm = [" + std::to_string(rank * 130) +
        ", 0]\norder = { kind = 'attack_move', to_cm = [6500, 0] }\n";
  }
  return toml;
}

TEST(Bandwidth, TenThousandUnitsAllTradingBlowsCostUnderThreeBytesEach) {
  Battle battle(melee_of_ten_thousand());
  const Cost cost = watch(battle, 0, 150);
  EXPECT_NEAR(cost.frames, 100, 1);
  EXPECT_GT(cost.unit_updates / cost.frames, 9'900);
  EXPECT_GT(cost.popups, 40'000);
  EXPECT_LE(cost.bytes / cost.unit_updates, 3);
  EXPECT_LE(cost.worst_error_cm, 2);
}

TEST(Bandwidth, TheShippedBattleCostsUnderThreeBytesAUnitWhenItsLinesMeet) {
  const auto loaded = config::load_embedded_scenario();
  ASSERT_TRUE(loaded);
  Battle battle(*loaded);
  const Cost cost = watch(battle, 180, 330);
  EXPECT_GT(cost.unit_updates / cost.frames, 9'000);
  EXPECT_GT(cost.popups, 2'000);
  EXPECT_LE(cost.bytes / cost.unit_updates, 3);
  EXPECT_LE(cost.worst_error_cm, 2);
}

TEST(Threads, ChangeNoByteOfAFrame) {
  const config::LoadedScenario loaded = parse(melee_of_ten_thousand());
  Battle battle(loaded);
  Theatre threaded(loaded, {.workers = sim::make_thread_pool(3)});
  threaded.show(capture_view(battle.world, battle.world.hashes()));
  const std::array encodings{frames::Encoding::kPlain, frames::Encoding::kPacked};
  std::vector<std::pair<Watcher*, Watcher*>> pairs;
  pairs.reserve(encodings.size());
  for (const auto encoding : encodings) {
    pairs.emplace_back(&battle.add_watcher(everything(encoding)),
                       &threaded.add_watcher(everything(encoding)));
  }
  for (int tick = 0; tick < 20; ++tick) {
    battle.step();
    threaded.show(capture_view(battle.world, battle.world.hashes()));
    for (const auto& [one, many] : pairs) {
      ASSERT_TRUE(battle.poll(*one) && threaded.poll(*many));
      ASSERT_TRUE(one->last_frame == many->last_frame) << tick;
    }
  }
}

}  // namespace
}  // namespace phalanx::render::test
