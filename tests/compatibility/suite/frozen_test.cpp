// The release wrote these hashes. If one differs, a change has reached rules version 1: put it
// behind a newer version, and leave the files alone.

#include <gmock/gmock.h>
#include <sodium.h>

#include <array>
#include <fstream>
#include <sstream>

#include "config/scenario_loader.h"
#include "protocol/replay/hash_log.h"
#include "protocol/replay/playback.h"
#include "tests/compatibility/must.h"
#include "tests/compatibility/suite/census.h"
#include "tests/compatibility/suite/frozen_set.h"

namespace phalanx::compatibility {
namespace {

namespace fs = std::filesystem;

// The list may grow at its end. Its start is fixed here, so that a file cannot be replaced or
// dropped together with its line.
constexpr std::size_t kFirstListBytes = 10'598;
constexpr const char* kFirstListSha256 =
    "cddc141c44a2d0ba20ee2d0ee4e4f05886d1291a2f7414779ddea94f1aab1148";

fs::path frozen(const std::string& name) { return fs::path(kFrozenVersion1) / name; }

std::string contents_of(const fs::path& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

std::string sha256_of(const std::string& text) {
  const std::vector<unsigned char> bytes(text.begin(), text.end());
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), bytes.data(), bytes.size());
  std::array<char, 2 * crypto_hash_sha256_BYTES + 1> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size());
}

TEST(FrozenVersion1, NoFileIsMissingChangedOrUnlisted) {
  const std::string list = contents_of(frozen("SHA256SUMS"));
  EXPECT_EQ(sha256_of(list.substr(0, kFirstListBytes)), kFirstListSha256);

  std::vector<fs::path> listed{frozen("SHA256SUMS")};
  std::istringstream lines(list);
  for (std::string sum, name; lines >> sum >> name;) {
    EXPECT_EQ(sha256_of(contents_of(frozen(name))), sum) << name;
    listed.push_back(frozen(name));
  }
  std::sort(listed.begin(), listed.end());
  EXPECT_EQ(files_in(kFrozenVersion1), listed);
}

TEST(FrozenVersion1, TheRecordingsKeepTheirHashesAndShowEveryMechanic) {
  Census census;
  for (const char* folder : {"drills", "random"}) {
    for (const fs::path& path : files_in(frozen(folder))) {
      const Recording recording(path);
      EXPECT_EQ(recording.scenario.rules_version, 1) << path;
      EXPECT_EQ(first_differing_tick(recording, std::bind_front(&Census::observe, &census)),
                std::nullopt)
          << path;
    }
  }
  EXPECT_THAT(census.missing(), testing::IsEmpty());
}

TEST(FrozenVersion1, TheCensusMissesWhatASwordFightLacks) {
  Census census;
  first_differing_tick(Recording(frozen("drills/melee.phx")),
                       std::bind_front(&Census::observe, &census));
  EXPECT_THAT(census.missing(), testing::IsSupersetOf({"burning", "orders", "hit by delivery 3"}));
  EXPECT_FALSE(census.missing().contains("hits"));
}

TEST(FrozenVersion1, EveryCheckpointRestoresAndPlaysOnToTheRecordedHashes) {
  std::vector<fs::path> paths = files_in(frozen("random"));
  for (const fs::path& path : files_in(frozen("drills"))) paths.push_back(path);
  for (const fs::path& path : paths) {
    const sim::Tick checkpoint = must(replay::Reader::open(path)).checkpoints().at(0).tick;
    replay::Playback playback = must(replay::Playback::open(path, {}, checkpoint));
    ASSERT_EQ(playback.world().tick(), checkpoint) << path;
    do {
      ASSERT_EQ(playback.world().hashes(), playback.recorded_hashes())
          << path << " on tick " << raw(playback.world().tick());
    } while (must(playback.step()));
  }
}

// The sample is older than the release's state hash, so only its grid hashes are the release's.
TEST(FrozenVersion1, TheSampleOfTheRecordingFormatPlaysAsItDidInTheRelease) {
  const std::vector<replay::HashedTick> log =
      must(replay::read_hash_log(frozen("recording_v1_replayed.log")));
  for (const sim::Tick start : {sim::Tick{0}, sim::Tick{10}}) {
    replay::Playback playback =
        must(replay::Playback::open("tests/fixtures/formats/recording_v1.phx", {}, start));
    const sim::World& world = playback.world();
    do {
      ASSERT_EQ(world.hashes(), log.at(raw(world.tick())).hashes) << "tick " << raw(world.tick());
      ASSERT_EQ(world.hashes().grid, playback.recorded_hashes().grid);
    } while (must(playback.step()));
    EXPECT_EQ(world.tick(), log.back().tick);
  }
}

class ShippedWithVersion1 : public testing::TestWithParam<std::string> {
 protected:
  static Recording recording() { return Recording(frozen("shipped/" + GetParam() + ".phx")); }

  static sim::Scenario load() {
    config::LoadResult loaded = config::load_scenario(frozen("scenarios/" + GetParam() + ".toml"));
    if (!loaded) throw std::runtime_error(to_string(loaded.error()));
    return std::move(loaded->scenario);
  }
};

TEST_P(ShippedWithVersion1, ItsRecordingKeepsItsHashes) {
  EXPECT_EQ(first_differing_tick(recording()), std::nullopt);
}

TEST_P(ShippedWithVersion1, ItsFileStartsWithTheReleasesHashes) {
  sim::World world = must(sim::World::create(load()));
  for (const replay::HashedTick& logged :
       must(replay::read_hash_log(frozen("scenarios/" + GetParam() + ".log")))) {
    while (world.tick() < logged.tick) world.step();
    ASSERT_EQ(world.hashes(), logged.hashes) << "tick " << raw(logged.tick);
  }
  EXPECT_GT(raw(world.tick()), 0);
}

// The recording is of the same file with narrower regiments, which reaches the fighting sooner.
TEST_P(ShippedWithVersion1, ItsFileFightsTheRecordedBattle) {
  Recording battle = recording();
  sim::Scenario loaded = load();
  for (std::size_t index = 0; index < loaded.regiments.size(); ++index) {
    loaded.regiments[index].size_y = battle.scenario.regiments.at(index).size_y;
  }
  if (loaded == battle.scenario) return;  // the first test plays it
  battle.scenario = loaded;
  EXPECT_EQ(first_differing_tick(battle), std::nullopt);
}

INSTANTIATE_TEST_SUITE_P(Frozen, ShippedWithVersion1,
                         testing::Values("battle_10k", "clash_100k", "field_battle", "horde",
                                         "siege", "skirmish_1k", "two_on_two"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace phalanx::compatibility
