#include "tests/end_to_end/offline/offline.h"

namespace phalanx::harness {
namespace {

using RunCommand = Offline;

TEST_F(RunCommand, StopsAtVictoryAndLogsEveryTickFromZero) {
  const Finished run = succeed({"run", duel, "--json", "--threads", "3", "--hashes", path("log")});
  EXPECT_EQ(run["winner"], "red");
  EXPECT_EQ(run["threads"], "3");
  EXPECT_LE(std::stoi(run["units_alive"]), 12);

  const std::vector<std::string> log = lines_of(read_file(path("log")));
  ASSERT_EQ(log.size(), std::stoul(run["ticks"]) + 1);
  EXPECT_THAT(log.front(), testing::MatchesRegex("0 [0-9a-f]{16} [0-9a-f]{16}"));
  EXPECT_EQ(log.back(), run["ticks"] + " " + run["state_hash"] + " " + run["grid_hash"]);
}

TEST_F(RunCommand, StopsAtTicksOrAtTheTimeLimitWhicheverIsFirst) {
  const std::string alone =
      scratch.write("alone.toml", kDuel.substr(0, kDuel.rfind("[[regiments")));
  const auto last_tick = [&](const std::string& ticks) {
    const Finished run =
        succeed({"run", alone, "--set", "time_limit_s=1", "--ticks", ticks, "--json"});
    EXPECT_EQ(run["winner"], "null");
    return run["ticks"];
  };
  EXPECT_EQ(last_tick("0"), "0");
  EXPECT_EQ(last_tick("010"), "10");
  EXPECT_EQ(last_tick("99"), "30");
}

TEST_F(RunCommand, ThePhasesAndTheHashesAddUpToTheTick) {
  const Finished run = succeed({"run", duel, "--ticks", "20", "--json"});
  double total_ms = 0;
  for (std::size_t at = 0; (at = run["phase_ms"].find(':', at + 1)) != std::string::npos;) {
    total_ms += std::stod(run["phase_ms"].substr(at + 1));
  }
  const auto tick_ms = [&](const char* key) { return std::stod(member(run["tick_ms"], key)); };
  EXPECT_GT(std::stod(member(run["phase_ms"], "hashes")), 0);
  EXPECT_NEAR(total_ms, tick_ms("mean"), 1e-6);
  EXPECT_LE(tick_ms("p50"), tick_ms("p99"));
  EXPECT_LE(tick_ms("p99"), tick_ms("max"));
}

TEST_F(RunCommand, DumpsTheLivingUnitsByUid) {
  succeed({"run", duel, "--ticks", "0", "--dump", scratch.write("csv", std::string(9999, 'x'))});
  const std::vector<std::string> rows = lines_of(read_file(path("csv")));
  ASSERT_EQ(rows.size(), 17U);
  EXPECT_EQ(rows[0], "uid,team,type,x_cm,y_cm,radius_cm,health");
  EXPECT_EQ(rows[1], "1,red,footman,-500.000,-150.000,40.000,100");
  EXPECT_EQ(rows[16], "16,blue,footman,400.500,150.000,40.000,100");
}

TEST_F(RunCommand, ANameInTheDumpStaysText) {
  succeed({"run", duel, "--ticks", "0", "--dump", path("csv"), "--set", "types.footman.health=97.5",
           "--set", "regiments[0].team='=A1,\"x\"'"});
  EXPECT_EQ(lines_of(read_file(path("csv"))).at(1),
            R"(1,"'=A1,""x""",footman,-500.000,-150.000,40.000,97.5)");
}

TEST_F(RunCommand, RefusesAnExistingRecordingBeforeItOverwritesAnything) {
  Arguments arguments{"run",      duel,
                      "--record", scratch.write("a.phx", "precious"),
                      "--hashes", scratch.write("log", "also")};
  EXPECT_TRUE(exits(call(arguments), 2, "--force"));
  EXPECT_EQ(read_file(path("a.phx")) + read_file(path("log")), "preciousalso");
  arguments.emplace_back("--force");
  succeed(arguments);
  succeed({"verify", path("a.phx")});
}

TEST_F(RunCommand, AFullDiskIsExit3ButTheBattleEnds) {
  for (const char* flag : {"--record", "--hashes", "--dump"}) {
    const Finished run = call({"run", duel, flag, "/dev/full", "--force", "--json"});
    EXPECT_TRUE(exits(run, 3, "No space left"));
    EXPECT_EQ(run["winner"], "red");
  }
}

TEST_F(RunCommand, APathThatCannotBeWrittenFailsAtOnceAndLeavesNoRecording) {
  EXPECT_TRUE(exits(call({"run", duel, "--record", path("a.phx"), "--dump", path("absent/csv")}), 3,
                    "absent/csv"));
  EXPECT_FALSE(std::filesystem::exists(path("a.phx")));
}

TEST_F(RunCommand, TwoRunsRecordTheSameBytes) {
  succeed({"run", duel, "--bots", "--record", path("a.phx"), "--threads", "1"});
  succeed({"run", duel, "--bots", "--record", path("b.phx"), "--threads", "2"});
  EXPECT_TRUE(read_file(path("a.phx")) == read_file(path("b.phx")));
}

}  // namespace
}  // namespace phalanx::harness
