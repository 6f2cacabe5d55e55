#include <gmock/gmock.h>

#include <csignal>
#include <set>

#include "tests/server/outbound/mocks/mock_sidecar.h"

namespace phalanx::harness {
namespace {

using mocks::MockSidecar;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kScatteredArmies = R"(
types.footman.radius_cm = 40
regiments = [
  { team = "red", type = "footman", at_cm = [-900, 0], size = [2, 2], jitter_cm = 8 },
  { team = "blue", type = "footman", at_cm = [900, 0], size = [2, 2], jitter_cm = 8 },
]
)";

// Pods with the same arguments, one volume and one matchmaker.
class Fleet : public testing::Test {
 protected:
  struct Pod {
    Pod(const std::string& name, const Arguments& arguments)
        : sidecar(name),
          daemon(arguments, {"/usr/bin/env",
                             "AGONES_SDK_HTTP_PORT=" + std::to_string(sidecar.server().port())}) {}

    MockSidecar sidecar;
    Daemon daemon;
  };

  Fleet() {
    for (const char* name : {"ford.toml", "hill.toml"}) installed.write(name, kScatteredArmies);
  }

  Arguments with(Arguments more = {}) const {
    more.insert(more.end(), {installed.path("ford.toml"), "--agones", "--required-seats=all",
                             "--ticks=5", "--result-webhook", matchmaker.url("/results")});
    return more;
  }

  Arguments awaiting(Arguments more = {}) const {
    more.insert(more.end(), {"--await-allocation", "--scenario-dir", installed.path(""),
                             "--secret-file", secret, "--record", volume.path("{match_id}.phx"),
                             "--result", volume.path("{match_id}.json")});
    return with(more);
  }

  int play(const Pod& pod, const std::string& match_id, const std::string& seat) const {
    Process mint("phalanx",
                 {"token", "--secret-file", secret, "--match-id", match_id, "--seat", seat});
    mint.wait();
    return Process("phalanx", {"join", pod.daemon.tcp(), "--token", lines_of(mint.out()).at(0)})
        .wait();
  }

  std::set<std::string> stored() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(volume.path("")))
      names.insert(entry.path().filename());
    return names;
  }

  Scratch installed;
  Scratch volume;
  std::string secret = installed.write("secret", std::string(32, 's'));
  mocks::MockServer matchmaker{mocks::in_turn({{200}})};
};

TEST_F(Fleet, TwoAllocationsPlayTheirOwnMatchesIntoOneVolume) {
  Pod first("pod-a", awaiting());
  Pod second("pod-b", awaiting());
  first.sidecar.allocate({{"phalanx/scenario", "hill"},
                          {"phalanx/seed", "42"},
                          {"phalanx/match-id", "final"},
                          {"phalanx/bot-seats", "blue"},
                          {"studio/region", "eu"}});
  second.sidecar.allocate({}, {{"phalanx/required-seats", "blue"}});
  EXPECT_EQ(play(first, "pod-a", "red"), 2);
  EXPECT_EQ(play(first, "final", "red"), 0);
  EXPECT_EQ(play(second, "pod-b", "blue"), 0);
  for (Pod* pod : {&first, &second}) {
    ASSERT_EQ(pod->daemon.wait(), 0) << pod->daemon.err();
    EXPECT_EQ(pod->sidecar.server().accepted("/ready"), 1U);
    EXPECT_EQ(pod->sidecar.server().accepted("/shutdown"), 1U);
  }

  EXPECT_THAT(stored(), ElementsAre("final.json", "final.phx", "pod-b.json", "pod-b.phx"));
  EXPECT_EQ(member(read_file(volume.path("final.json")), "scenario"), "hill");
  EXPECT_EQ(member(read_file(volume.path("pod-b.json")), "scenario"), "ford");
  EXPECT_EQ(matchmaker.requests().size(), 2U);
  EXPECT_EQ(member(lines_of(first.daemon.err()).back(), "match_id"), "final");

  const auto first_hashes = [&](const std::string& seed) {
    Process run("phalanx", {"run", installed.path("hill.toml"), "--set", "seed=" + seed, "--ticks",
                            "0", "--hashes", installed.path("hashes")});
    run.wait();
    return lines_of(read_file(installed.path("hashes"))).at(0);
  };
  Process("phalanx", {"verify", volume.path("final.phx"), "--hashes", installed.path("played")})
      .wait();
  EXPECT_EQ(lines_of(read_file(installed.path("played"))).at(0), first_hashes("42"));
  EXPECT_NE(first_hashes("1"), first_hashes("42"));
}

TEST_F(Fleet, TheReadyTimeoutRunsOnlyFromTheAllocation) {
  Pod pod("pod-a", awaiting({"--ready-timeout=0.2"}));
  pod.sidecar.server().await_accepted("/gameserver", 4);
  EXPECT_FALSE(pod.daemon.has_ended());
  pod.sidecar.allocate({});
  EXPECT_EQ(pod.daemon.wait(), 0);
  EXPECT_EQ(member(matchmaker.requests().at(0).body, "cause"), "not_ready");
}

TEST_F(Fleet, AServerThatWasNeverAllocatedLeavesSilently) {
  for (const Arguments& arguments : {awaiting(), with({"--result", volume.path("result.json")})}) {
    Pod pod("pod-a", arguments);
    pod.sidecar.server().await_accepted("/gameserver", 2);
    pod.daemon.signal(SIGTERM);
    EXPECT_EQ(pod.daemon.wait(), 0);
    EXPECT_THAT(matchmaker.requests(), IsEmpty());
    EXPECT_THAT(stored(), IsEmpty());
  }
}

TEST_F(Fleet, AnAllocatedServerThatIsStoppedPostsItsResult) {
  Pod pod("pod-a", awaiting());
  pod.sidecar.allocate({});
  wait_until("the match is loaded", [&] { return stored().contains("pod-a.phx"); });
  pod.daemon.signal(SIGTERM);
  EXPECT_EQ(pod.daemon.wait(), 0);
  EXPECT_EQ(member(matchmaker.requests().at(0).body, "cause"), "stopped");
}

TEST_F(Fleet, AnAllocationThatCannotBePlayedIsReportedAndHarmsNoFile) {
  const Scratch elsewhere;
  elsewhere.write("other.toml", kScatteredArmies);
  volume.write("old.phx", "an earlier match");
  const std::vector<std::array<std::string, 3>> mistakes{
      {"phalanx/scenario", elsewhere.path("other"), "the installed ones are ford, hill"},
      {"phalanx/match-id", "../up", "letters, digits"},
      {"phalanx/match-id", "old", "the file exists"},
      {"phalanx/seed", "many", "phalanx/seed"},
      {"phalanx/bot-seats", "red, green", "no seat 'green'"},
      {"phalanx/senario", "hill", "no such key"}};
  for (const auto& [key, value, words] : mistakes) {
    Pod pod("pod-a", awaiting());
    pod.sidecar.allocate({{key, value}});
    EXPECT_EQ(pod.daemon.wait(), 2) << value;
    EXPECT_THAT(member(matchmaker.requests().back().body, "detail"), HasSubstr(words));
    EXPECT_EQ(pod.sidecar.server().accepted("/shutdown"), 1U);
  }
  EXPECT_THAT(stored(), ElementsAre("old.phx"));
  EXPECT_EQ(read_file(volume.path("old.phx")), "an earlier match");
}

}  // namespace
}  // namespace phalanx::harness
