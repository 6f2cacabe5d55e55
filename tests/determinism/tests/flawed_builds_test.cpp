#include "tests/end_to_end/offline/offline.h"

// The flawed extension depends on the thread count, so one program stands for several builds.
namespace phalanx::harness {
namespace {

constexpr const char* kFlawedProgram = "../test_bin/flawed_phalanx";
constexpr const char* kFlawedScenario = "tests/determinism/flawed.toml";

class FlawedBuilds : public Offline {
 protected:
  static Finished as_build(const char* threads, Arguments arguments) {
    arguments.insert(arguments.end(), {"--threads", threads, "--json"});
    return run_to_end(kFlawedProgram, arguments);
  }

  std::string recorded_by(const char* threads, const char* checkpoint_ticks = "25") const {
    std::string file = path(std::string(threads) + ".phx");
    EXPECT_TRUE(exits(as_build(threads, {"run", kFlawedScenario, "--ticks", "40", "--record", file,
                                         "--checkpoint-ticks", checkpoint_ticks}),
                      0, ""));
    return file;
  }

  Finished verified_by(const char* threads, const std::string& file) const {
    return as_build(threads, {"verify", file, "--desync-dir", path("bundles")});
  }

  static std::string finding(const Finished& finished) {
    return "exit " + std::to_string(finished.status) + ", tick " + finished["tick"] + ", uid " +
           finished["uid"] + ", " + finished["field"];
  }
};

TEST_F(FlawedBuilds, VerifyWritesABundleThatTheOtherBuildExplains) {
  const std::string recording = recorded_by("1");
  EXPECT_EQ(verified_by("1", recording).status, 0);
  const Finished verify = verified_by("2", recording);
  EXPECT_TRUE(exits(verify, 1, "desync at tick 20"));
  EXPECT_EQ(verify["verified"], "false");

  std::filesystem::remove(recording);
  const Finished diff = as_build("1", {"diff", verify["bundle"]});
  EXPECT_EQ(finding(diff), "exit 1, tick 20, uid 5, mood");
  EXPECT_NE(diff["a"], diff["b"]);
  EXPECT_TRUE(exits(as_build("2", {"diff", verify["bundle"]}), 1, "does not reproduce"));
}

TEST_F(FlawedBuilds, TheBundlesOfTwoBuildsAreComparedEvenWithoutTheExtension) {
  const std::string recording = recorded_by("1");
  const std::string two = verified_by("2", recording)["bundle"];
  const std::string three = verified_by("3", recording)["bundle"];
  EXPECT_EQ(finding(call({"diff", two, three, "--json"})), "exit 1, tick 20, uid 5, mood");
  EXPECT_EQ(call({"diff", two, two}).status, 0);
}

TEST_F(FlawedBuilds, TwoRecordingsAreComparedAtTheirNextSnapshots) {
  const Finished diff = as_build("1", {"diff", recorded_by("1"), recorded_by("2")});
  EXPECT_EQ(finding(diff), "exit 1, tick 20, uid 5, mood");
  EXPECT_EQ(diff["compared_tick"], "25");
  EXPECT_EQ(diff["same_scenario"] + diff["same_orders"], "truetrue");
}

TEST_F(FlawedBuilds, ASnapshotOnEveryTickGivesTheVeryTick) {
  EXPECT_EQ(as_build("1", {"diff", recorded_by("1"), recorded_by("2", "1")})["compared_tick"],
            "20");
}

TEST_F(FlawedBuilds, InspectDoesNotShowAWorldThatWasNotRecorded) {
  EXPECT_TRUE(
      exits(as_build("2", {"inspect", recorded_by("1"), "--tick", "22"}), 1, "not reproduce"));
}

TEST_F(FlawedBuilds, ABuildWithoutTheExtensionRefusesItsRecordingByName) {
  const std::string recording = recorded_by("1");
  EXPECT_TRUE(exits(call({"verify", recording}), 2, "flawed"));
  EXPECT_EQ(succeed({"inspect", recording, "--json"})["extensions"], R"({"flawed":1})");
}

TEST_F(FlawedBuilds, TheSelfCheckFindsStateOutsideTheRegistry) {
  Arguments run{"run", kFlawedScenario, "--ticks", "40", "--self-check", "--desync-dir", path("d")};
  EXPECT_TRUE(exits(as_build("2", run), 0, ""));
  run.insert(run.end(), {"--set", "extensions.flawed.hides_state=true"});
  const Finished checked = as_build("2", run);
  EXPECT_EQ(finding(checked), "exit 1, tick 20, uid 5, mood");
  EXPECT_EQ(finding(call({"diff", checked["bundle"], "--json"})), finding(checked));
}

TEST_F(FlawedBuilds, TheSelfCheckAlsoFollowsARecording) {
  as_build("1", {"run", kFlawedScenario, "--ticks", "40", "--record", path("a.phx"), "--set",
                 "extensions.flawed.hides_state=true"});
  EXPECT_EQ(verified_by("1", path("a.phx")).status, 0);
  EXPECT_EQ(
      finding(as_build("1", {"verify", path("a.phx"), "--self-check", "--desync-dir", path("d")})),
      "exit 1, tick 20, uid 5, mood");
}

}  // namespace
}  // namespace phalanx::harness
