#include <algorithm>

#include "tests/end_to_end/offline/offline.h"

namespace phalanx::harness {
namespace {

std::vector<std::string> shipped_scenario_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator("config/scenarios")) {
    if (entry.path().extension() == ".toml") names.push_back(entry.path().stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

class ShippedScenario : public Offline, public testing::WithParamInterface<std::string> {
 protected:
  // Smaller battles run for longer, so that each takes about as long as any other.
  Arguments run_for(std::int64_t unit_ticks) const {
    const std::string file = "config/scenarios/" + GetParam() + ".toml";
    const std::int64_t units = std::stoll(succeed({"validate", file, "--json"})["units"]);
    const std::int64_t ticks = std::clamp<std::int64_t>(unit_ticks / units, 4, 900);
    return {"run", file, "--bots", "--json", "--ticks", std::to_string(ticks)};
  }

  static Arguments joined(Arguments first, const Arguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }
};

TEST_P(ShippedScenario, HashesTheSameOnAnyThreadsSimdLevelAndBlockSize) {
  const Arguments run = joined(run_for(600'000), {"--hashes", path("log")});
  succeed(joined(run, {"--threads", "1", "--simd", "scalar", "--set", "grid.block_cells=16"}));
  const std::string reference = read_file(path("log"));
  ASSERT_GT(lines_of(reference).size(), 4U);

  for (const Arguments& variation : std::vector<Arguments>{{"--threads", "2"},
                                                           {"--threads", "7"},
                                                           {"--set", "grid.block_cells=4"},
                                                           {"--set", "grid.block_cells=64"}}) {
    succeed(joined(run, variation));
    EXPECT_TRUE(read_file(path("log")) == reference) << variation[0] << ' ' << variation[1];
  }
  for (const std::string level : {"sse4", "avx2", "avx512", "neon"}) {
    const Finished finished = call(joined(run, {"--threads", "1", "--simd", level}));
    if (exits(finished, 2, "CPU lacks")) continue;
    EXPECT_EQ(finished["simd"], level);
    EXPECT_TRUE(read_file(path("log")) == reference) << level;
  }
}

TEST_P(ShippedScenario, ContinuesFromEverySnapshotInANewProcess) {
  const Arguments run = run_for(2'000'000);
  // An odd period, so that the snapshots fall on different phases of staggered work.
  const int period = std::stoi(run.back()) / 7 | 1;
  const Finished whole = succeed(
      joined(run, {"--record", path("a.phx"), "--checkpoint-ticks", std::to_string(period)}));
  const int last_tick = std::stoi(whole["ticks"]);
  ASSERT_GT(last_tick, period);

  for (int tick = period; tick < last_tick; tick += period) {
    const std::string until = std::to_string(std::min(tick + period, last_tick));
    EXPECT_EQ(succeed({"verify", path("a.phx"), "--from", std::to_string(tick), "--ticks", until,
                       "--desync-dir", path(""), "--json"})["ticks"],
              until);
  }
}

TEST_P(ShippedScenario, PassesTheSelfCheckOnEveryTick) {
  succeed(joined(run_for(200'000), {"--self-check", "--desync-dir", path("")}));
}

INSTANTIATE_TEST_SUITE_P(Each, ShippedScenario, testing::ValuesIn(shipped_scenario_names()),
                         [](const auto& named) { return named.param; });

}  // namespace
}  // namespace phalanx::harness
