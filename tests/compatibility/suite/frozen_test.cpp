// Releases wrote these hashes. If one differs, a change has reached a released rules version: put
// it behind a newer version, and leave the files alone.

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

struct Release {
  std::int32_t rules_version = 0;
  // The list of files may grow at its end. Its start is fixed here, so that a file cannot be
  // replaced or dropped together with its line.
  std::size_t first_list_bytes = 0;
  const char* first_list_sha256 = nullptr;
  std::vector<const char*> folders;  // of small recordings that have a checkpoint
};

const std::array<Release, 2> kReleases{
    {{1,
      10'598,
      "cddc141c44a2d0ba20ee2d0ee4e4f05886d1291a2f7414779ddea94f1aab1148",
      {"drills", "random"}},
     {2,
      14'789,
      "929432820e137f4b0720c0fa0a4e86ec5fe70e6edf3cd9a754f84876ff54342d",
      {"drills", "random", "cases", "games"}}}};

fs::path frozen(const std::string& name, std::int32_t rules_version = 1) {
  return frozen_folder(rules_version) / name;
}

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

class Frozen : public testing::TestWithParam<std::int32_t> {
 protected:
  static const Release& release() { return kReleases.at(GetParam() - 1); }
  static fs::path file(const std::string& name) { return frozen(name, GetParam()); }

  static std::vector<fs::path> recordings() {
    std::vector<fs::path> paths;
    for (const char* folder : release().folders) {
      for (const fs::path& path : files_in(file(folder))) paths.push_back(path);
    }
    return paths;
  }
};

INSTANTIATE_TEST_SUITE_P(Version, Frozen, testing::Values(1, 2), testing::PrintToStringParamName());

TEST_P(Frozen, NoFileIsMissingChangedOrUnlisted) {
  const std::string list = contents_of(file("SHA256SUMS"));
  EXPECT_EQ(sha256_of(list.substr(0, release().first_list_bytes)), release().first_list_sha256);

  std::vector<fs::path> listed{file("SHA256SUMS")};
  std::istringstream lines(list);
  for (std::string sum, name; lines >> sum >> name;) {
    EXPECT_EQ(sha256_of(contents_of(file(name))), sum) << name;
    listed.push_back(file(name));
  }
  std::sort(listed.begin(), listed.end());
  EXPECT_EQ(files_in(frozen_folder(GetParam())), listed);
}

TEST_P(Frozen, TheRecordingsKeepTheirHashesAndShowEveryMechanic) {
  Census census;
  for (const fs::path& path : recordings()) {
    const Recording recording(path);
    EXPECT_EQ(recording.scenario.rules_version, GetParam()) << path;
    EXPECT_EQ(first_differing_tick(recording, std::bind_front(&Census::observe, &census)),
              std::nullopt)
        << path;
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

TEST_P(Frozen, EveryCheckpointRestoresAndPlaysOnToTheRecordedHashes) {
  for (const fs::path& path : recordings()) {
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

struct Shipped {
  std::int32_t rules_version = 0;
  const char* name = nullptr;

  friend std::ostream& operator<<(std::ostream& out, const Shipped& shipped) {
    return out << shipped.name << "_v" << shipped.rules_version;
  }
};

std::vector<Shipped> all_shipped() {
  std::vector<Shipped> all{{2, "outpost"}, {2, "ridge"}};
  for (const std::int32_t version : {1, 2}) {
    for (const char* name : {"battle_10k", "clash_100k", "field_battle", "horde", "siege",
                             "skirmish_1k", "two_on_two"})
      all.push_back({version, name});
  }
  return all;
}

class ShippedOnce : public testing::TestWithParam<Shipped> {
 protected:
  static fs::path file(const std::string& folder, const std::string& extension) {
    return frozen(folder + "/" + GetParam().name + extension, GetParam().rules_version);
  }
  static Recording recording() { return Recording(file("shipped", ".phx")); }

  static sim::Scenario load() {
    config::LoadResult loaded = config::load_scenario(file("scenarios", ".toml"));
    if (!loaded) throw std::runtime_error(to_string(loaded.error()));
    return std::move(loaded->scenario);
  }
};

TEST_P(ShippedOnce, ItsRecordingKeepsItsHashes) {
  EXPECT_EQ(first_differing_tick(recording()), std::nullopt);
}

TEST_P(ShippedOnce, ItsFileStartsWithTheReleasesHashes) {
  sim::World world = must(sim::World::create(load()));
  for (const replay::HashedTick& logged : must(replay::read_hash_log(file("scenarios", ".log")))) {
    while (world.tick() < logged.tick) world.step();
    ASSERT_EQ(world.hashes(), logged.hashes) << "tick " << raw(logged.tick);
  }
  EXPECT_GT(raw(world.tick()), 0);
}

// The recording is of the same file with narrower regiments, which reaches the fighting sooner.
TEST_P(ShippedOnce, ItsFileFightsTheRecordedBattle) {
  Recording battle = recording();
  sim::Scenario loaded = load();
  for (std::size_t index = 0; index < loaded.regiments.size(); ++index) {
    loaded.regiments[index].size_y = battle.scenario.regiments.at(index).size_y;
  }
  if (loaded == battle.scenario) return;  // the first test plays it
  battle.scenario = loaded;
  EXPECT_EQ(first_differing_tick(battle), std::nullopt);
}

INSTANTIATE_TEST_SUITE_P(Frozen, ShippedOnce, testing::ValuesIn(all_shipped()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace phalanx::compatibility
