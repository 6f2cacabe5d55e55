#include <csignal>

#include "tests/end_to_end/offline/offline.h"

namespace phalanx::harness {
namespace {

class Recordings : public Offline {
 protected:
  std::string recording = path("a.phx");
  Finished run = succeed({"run", duel, "--bots", "--ticks", "50", "--checkpoint-ticks", "20",
                          "--record", recording, "--hashes", path("run.log"), "--json"});
  std::string log = read_file(path("run.log"));

  std::string log_from(int tick) const {
    return log.substr(log.find("\n" + std::to_string(tick) + " ") + 1);
  }
};

TEST_F(Recordings, VerifyNeedsNothingButTheFile) {
  std::filesystem::remove(duel);
  const Finished verify = succeed(
      {"verify", recording, "--json", "--hashes", path("again.log"), "--junit", path("xml")});
  EXPECT_EQ(verify.err, "");
  for (const char* key : {"ticks", "state_hash", "grid_hash"}) EXPECT_EQ(verify[key], run[key]);
  EXPECT_EQ(read_file(path("again.log")), log);
  EXPECT_THAT(read_file(path("xml")), HasSubstr(R"(tests="1" failures="0" errors="0")"));
}

TEST_F(Recordings, VerifyFromATickLogsFromThatTick) {
  for (const int tick : {7, 20, 33, 50}) {
    succeed({"verify", recording, "--from", std::to_string(tick), "--hashes", path("tail.log")});
    EXPECT_EQ(read_file(path("tail.log")), log_from(tick));
  }
  EXPECT_TRUE(exits(call({"verify", recording, "--from", "51"}), 2, "ends at tick 50"));
}

TEST_F(Recordings, OneThatWasCutShortVerifiesWithAWarning) {
  std::filesystem::resize_file(recording, std::filesystem::file_size(recording) * 2 / 3);
  const Finished verify = succeed({"verify", recording, "--json"});
  EXPECT_THAT(verify.err, HasSubstr("cut short"));
  EXPECT_THAT(std::stoi(verify["ticks"]), testing::AllOf(testing::Gt(0), testing::Lt(50)));
  EXPECT_TRUE(
      exits(call({"diff", path("run.log"), recording}), 1, "ends at tick " + verify["ticks"]));
}

TEST_F(Recordings, OneWhoseProcessWasKilledVerifies) {
  const std::string killed = path("killed.phx");
  Process endless("phalanx", {"run", duel, "--set", "regiments[1].team=\"red\"", "--set",
                              "time_limit_s=80000", "--record", killed});
  wait_until("some ticks are recorded", [&] { return read_file(killed).size() > 5'000; });
  endless.signal(SIGKILL);
  ASSERT_EQ(endless.wait(), 128 + SIGKILL);
  EXPECT_TRUE(exits(call({"verify", killed}), 0, "cut short"));
}

TEST_F(Recordings, DamageIsExit2WithItsOffsetFromEveryCommand) {
  std::string bytes = read_file(recording);
  bytes[bytes.size() / 2] ^= 1;
  scratch.write("a.phx", bytes);
  EXPECT_TRUE(exits(call({"verify", recording, "--junit", path("xml")}), 2, "damaged at offset"));
  EXPECT_THAT(read_file(path("xml")), HasSubstr(R"(errors="1")"));
  EXPECT_TRUE(exits(call({"inspect", recording}), 2, "damaged at offset"));
  EXPECT_TRUE(exits(call({"diff", recording, path("run.log")}), 2, "damaged at offset"));
}

TEST_F(Recordings, InspectShowsTheFileAndTheWorldAtATick) {
  const Finished file = succeed({"inspect", recording, "--json"});
  EXPECT_EQ(file["scenario"], "duel");
  EXPECT_EQ(file["checkpoints"], "[20,40,50]");
  EXPECT_EQ(file["state_hash"], run["state_hash"]);

  const Finished until =
      succeed({"run", duel, "--bots", "--ticks", "33", "--dump", path("a"), "--json"});
  const Finished world =
      succeed({"inspect", recording, "--tick", "33", "--uid", "13", "--dump", path("b"), "--json"});
  EXPECT_EQ(world["state_hash"], until["state_hash"]);
  EXPECT_EQ(member(world["unit"], "team"), "1");
  EXPECT_EQ(read_file(path("a")), read_file(path("b")));
  EXPECT_TRUE(exits(call({"inspect", recording, "--uid", "99"}), 2, "not alive"));
}

TEST_F(Recordings, DiffTakesLogsAndRecordingsAlike) {
  EXPECT_EQ(succeed({"diff", path("run.log"), recording, "--json"})["equal"], "true");
  std::string changed = log;
  char& digit = changed[changed.find("\n31 ") + 4];
  digit = digit == '0' ? '1' : '0';
  const Finished diff =
      call({"diff", recording, scratch.write("b.log", changed), "--json", "--junit", path("xml")});
  EXPECT_TRUE(exits(diff, 1, "the state hash"));
  EXPECT_EQ(diff["tick"], "31");
  EXPECT_THAT(read_file(path("xml")), HasSubstr("<failure message=\"first difference at tick 31"));
}

TEST_F(Recordings, DiffFailsAnEmptyOrShorterLog) {
  const std::string empty = scratch.write("empty.log", "# nothing\n");
  const std::string late = scratch.write("late.log", log_from(1));
  EXPECT_TRUE(exits(call({"diff", empty, empty}), 1, "no ticks"));
  EXPECT_TRUE(exits(call({"diff", recording, empty, "--overlap"}), 1, "no ticks"));
  EXPECT_TRUE(exits(call({"diff", recording, late}), 1, "starts at tick 1"));
  EXPECT_TRUE(exits(call({"diff", recording, late, "--overlap"}), 0, "from tick 1 to tick 50"));
}

TEST_F(Recordings, DiffNamesTheFieldThatAnEditedScenarioChanged) {
  succeed({"run", duel, "--set", "types.footman.health=101", "--record", path("b.phx")});
  const Finished diff = call({"diff", recording, path("b.phx"), "--json"});
  EXPECT_TRUE(exits(diff, 1, "units, uid 1, health: 100000 in A, 101000 in B"));
  EXPECT_EQ(diff["same_scenario"], "false");
  EXPECT_EQ(diff["field"], "health");
}

}  // namespace
}  // namespace phalanx::harness
