#include "tests/determinism/pins.h"

#include <algorithm>

#include "protocol/replay/playback.h"
#include "tests/determinism/shuffling_workers.h"
#include "tests/end_to_end/offline/offline.h"

namespace phalanx::determinism {
namespace {

constexpr const char* kAdvice = "; if the change is meant, run ./dev pin";

TEST(Pins, AreOfTheScenariosAsTheyShipToday) {
  for (const Pin& pin : wanted_pins()) {
    const replay::Result<replay::Reader> reader = replay::Reader::open(pin.path);
    ASSERT_TRUE(reader) << reader.error().message << kAdvice;
    EXPECT_TRUE(reader->header().scenario == pin.scenario) << pin.path << " is stale" << kAdvice;
  }
}

// A battle in which nothing happens would agree on any platform.
void expect_a_fight_with_the_pinned_hashes(const std::string& path, std::uint32_t seed) {
  replay::Result<replay::Playback> playback =
      replay::Playback::open(path, {.workers = std::make_shared<ShufflingWorkers>(seed)});
  ASSERT_TRUE(playback) << playback.error().message;
  const sim::World& world = playback->world();
  EXPECT_LE(std::ssize(world.state().units), kQuickUnits);

  std::ptrdiff_t blows = 0;
  do {
    ASSERT_EQ(world.hashes(), playback->recorded_hashes())
        << "tick " << raw(world.tick()) << kAdvice;
    blows += std::ranges::count_if(world.events(), [](const sim::Event& event) {
      return event.kind == sim::EventKind::kHit || event.kind == sim::EventKind::kObstacleHit;
    });
  } while (playback->step().value_or(false));
  EXPECT_GE(world.tick(), kQuickTicks);
  EXPECT_GT(blows, 0);
}

TEST(Pins, OfTheQuickMatrixAreFightsThatStillHashTheSameInAnyOrderOfTasks) {
  std::uint32_t checked = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(kPinnedFolder + std::string("/quick"))) {
    SCOPED_TRACE(entry.path());
    expect_a_fight_with_the_pinned_hashes(entry.path(), ++checked);
  }
  EXPECT_GT(checked, 0U);
}

TEST(Pins, TheVerifierNamesTheTickOnWhichTheBrokenExtensionStrays) {
  const std::string broken = kPinnedFolder + std::string("/broken.phx");
  EXPECT_TRUE(harness::exits(
      harness::run_to_end("../test_bin/pinned_verifier", {"7", "scalar", "16", broken}), 1, "@20"));
}

TEST(Pins, TheClientVerifierPlaysOnFromSnapshotsAndFailsWithoutTheirExtension) {
  const auto verdict_on = [](const char* name) {
    return harness::run_to_end("../test_bin/client_verifier",
                               {"snapshots", kPinnedFolder + std::string(name)});
  };
  EXPECT_TRUE(harness::exits(verdict_on("/quick/skirmish_1k.phx"), 0, "ok"));
  EXPECT_TRUE(harness::exits(verdict_on("/broken.phx"), 1, "error"));
}

}  // namespace
}  // namespace phalanx::determinism
