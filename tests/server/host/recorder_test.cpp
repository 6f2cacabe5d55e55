#include "server/host/outputs/recorder.h"

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "protocol/replay/reader.h"
#include "tests/end_to_end/harness/process.h"
#include "tests/protocol/small_scenario.h"

namespace phalanx::host {
namespace {

// What a power cut just after each sync would leave of each file.
struct Syncs {
  std::mutex mutex;
  std::map<ino_t, std::vector<off_t>> sizes;
  std::set<std::thread::id> threads;
};

Syncs& syncs() {
  static Syncs all;
  return all;
}

class RecorderSyncs : public ::testing::Test {
 protected:
  void record(std::int32_t tick_rate_hz, std::int32_t ticks) {
    syncs().sizes.clear();
    syncs().threads.clear();
    sim::Scenario scenario = testing_support::small_scenario();
    scenario.tick_rate_hz = tick_rate_hz;
    scenario.types[0].weapon.reset();
    sim::World world = sim::World::create(scenario).value();
    OutputFiles files;
    files.recording.emplace(
        replay::Writer::create(recording, true, {.scenario = scenario, .hashes = world.hashes()})
            .value());
    files.hash_log.emplace(replay::HashLogWriter::create(hash_log).value());
    const Logger log({}, "");
    EventPrinter events(log);
    Reporter reporter(events, log, "");
    Recorder recorder(std::move(files), 1 << 20, reporter);
    while (raw(world.tick()) < ticks) {
      const auto input = std::make_shared<const sim::TickInput>(sim::TickInput{world.tick() + 1});
      world.step(*input);
      recorder.record({input, world.hashes()}, world);
    }
    ASSERT_TRUE(recorder.finish());
  }

  static std::vector<std::string> synced_parts_of(const std::string& path) {
    struct stat status {};
    EXPECT_EQ(stat(path.c_str(), &status), 0);
    std::vector<std::string> parts;
    for (const off_t size : syncs().sizes[status.st_ino])
      parts.push_back(harness::read_file(path).substr(0, size));
    return parts;
  }

  void expect_safe_ticks(const std::vector<std::int32_t>& expected) const {
    std::vector<std::int32_t> recorded;
    std::vector<std::int32_t> logged;
    for (const std::string& part : synced_parts_of(recording))
      recorded.push_back(raw(replay::Reader::open(scratch.write("cut", part)).value().last_tick()));
    for (const std::string& part : synced_parts_of(hash_log))
      logged.push_back(std::stoi(harness::lines_of(part).back()));
    EXPECT_EQ(recorded, expected);
    EXPECT_EQ(logged, expected);
    EXPECT_FALSE(syncs().threads.contains(std::this_thread::get_id()));
  }

  harness::Scratch scratch;
  std::string recording = scratch.path("match.phx");
  std::string hash_log = scratch.path("hashes");
};

TEST_F(RecorderSyncs, AtEachCheckpointAndAtTheEndOffTheTicksThread) {
  record(60, 310);
  expect_safe_ticks({150, 300, 310});
}

TEST_F(RecorderSyncs, EveryFiveSecondsOfPlayAtALowTickRate) {
  record(20, 260);
  expect_safe_ticks({100, 150, 250, 260});
}

}  // namespace
}  // namespace phalanx::host

// Stands in for the C library's, in this program alone.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int fsync(int descriptor) {
  struct stat status {};
  if (fstat(descriptor, &status) == 0) {
    auto& syncs = phalanx::host::syncs();
    const std::lock_guard lock(syncs.mutex);
    syncs.sizes[status.st_ino].push_back(status.st_size);
    syncs.threads.insert(std::this_thread::get_id());
  }
  return static_cast<int>(syscall(SYS_fsync, descriptor));
}
