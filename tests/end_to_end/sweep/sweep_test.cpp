#include <csignal>

#include "tests/end_to_end/offline/offline.h"

namespace phalanx::harness {
namespace {

using testing::Not;

Arguments joined(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class Sweep : public Offline {
 protected:
  // 12 battles. Red wins against 4 and loses against 36.
  Arguments small(const std::string& out, const Arguments& more = {}) const {
    return joined({"sweep", duel, "--seeds", "3", "--set", "regiments[0].jitter_cm=20", "--vary",
                   "regiments[1].size=[1,4],[6,6]", "--vary", "types.footman.health=50..60:10",
                   "--out", path(out)},
                  more);
  }

  // Its second battle has no victory, and goes on for hours.
  Arguments endless() const {
    return {"sweep",     duel,
            "--seeds",   "1",
            "--set",     "time_limit_s=8000000",
            "--vary",    "regiments[1].team=blue,red",
            "--threads", "1",
            "--out",     path("a.csv")};
  }

  std::size_t rows_in(const std::string& name) const {
    const std::string csv = read_file(path(name));
    return std::max<std::ptrdiff_t>(0, std::ranges::count(csv, '\n') - 1);
  }
};

TEST_F(Sweep, ItPlaysEverySeedAtEverySettingAndGivesWinRates) {
  const Finished finished = succeed(small("a.csv"));
  EXPECT_EQ(rows_in("a.csv"), 12);
  const std::vector<std::string> lines = lines_of(finished.out);
  ASSERT_EQ(lines.size(), 5);
  EXPECT_THAT(lines[1], testing::ContainsRegex(R"(\[1,4\] +50 +3 +100.0% \(43.9-100.0\) +0.0%)"));
  EXPECT_THAT(lines[4], testing::ContainsRegex(R"(\[6,6\] +60 +3 +0.0% \(0.0-56.1\) +100.0%)"));
  EXPECT_THAT(finished.err, HasSubstr("#] 12/12 battles"));
  EXPECT_THAT(finished.err, Not(HasSubstr("warning")));

  const std::string report = read_file(path("a.html"));
  EXPECT_THAT(report, HasSubstr("Win rate by types.footman.health</figcaption><svg"));
  EXPECT_THAT(report, Not(testing::ContainsRegex("src=|href=|url\\(|<script|nan|inf[^i]")));
}

TEST_F(Sweep, EveryRowsCommandPlaysItsBattleAgainToTheSameHashes) {
  succeed(small("a.csv", {"--bots", "--ticks", "70", "--set", "name=the king's men"}));
  const std::vector<std::string> lines = lines_of(read_file(path("a.csv")));
  ASSERT_EQ(lines.size(), 13);
  for (std::size_t row = 1; row < lines.size(); ++row) {
    const std::size_t start = lines[row].find("phalanx run") + std::string("phalanx").size();
    const std::string command = lines[row].substr(start, lines[row].rfind('"') - start);
    const Finished again =
        succeed({"-c", program_path("phalanx") + command + " --json"}, "/bin/sh");
    EXPECT_THAT(lines[row], HasSubstr("," + again["state_hash"] + "," + again["grid_hash"] + ","));
  }
}

TEST_F(Sweep, ThreadsAndShardsChangeNeitherTheCsvNorTheReport) {
  succeed(small("one.csv", {"--threads", "1"}));
  succeed(small("many.csv", {"--threads", "5"}));
  Arguments merge{"merge", "--out", path("merged.csv")};
  for (const std::string index : {"4", "0", "1", "3", "2"}) {
    succeed(small(index + ".csv", {"--shard", index + "/5"}));
    merge.push_back(path(index + ".csv"));
  }
  EXPECT_EQ(rows_in("0.csv"), 2);
  EXPECT_EQ(succeed(small("none.csv", {"--shard", "0/13", "--json"}))["battles"], "0");
  succeed(joined(merge, {path("none.csv"), path("0.csv")}));
  for (const std::string name : {"many", "merged"}) {
    EXPECT_EQ(read_file(path(name + ".csv")), read_file(path("one.csv")));
    EXPECT_EQ(read_file(path(name + ".html")), read_file(path("one.html")));
  }
}

TEST_F(Sweep, AMergeSaysWhenAShardIsMissing) {
  succeed(small("0.csv", {"--shard", "0/2"}));
  EXPECT_TRUE(
      exits(call({"merge", path("0.csv"), "--out", path("m.csv")}), 0, "6 of the sweep's 12"));
  EXPECT_THAT(read_file(path("m.html")), HasSubstr("6 of the sweep's 12"));
}

TEST_F(Sweep, ItResumesFromAFileCutAnywhere) {
  succeed(small("whole.csv"));
  const std::string whole = read_file(path("whole.csv"));
  const std::size_t row_end = whole.find('\n', whole.size() / 2);
  for (const std::size_t size :
       {std::size_t{0}, std::size_t{20}, row_end - 3, row_end, row_end + 1}) {
    scratch.write("cut.csv", whole.substr(0, size));
    EXPECT_EQ(succeed(small("cut.csv")).err.find("resuming") == 0, size > 20);
    EXPECT_EQ(read_file(path("cut.csv")), whole) << size;
  }
}

TEST_F(Sweep, AKilledSweepKeepsItsRowsAndAStoppedOneAlsoReports) {
  Process killed("phalanx", endless());
  wait_until("the first row", [&] { return rows_in("a.csv") == 1; });
  EXPECT_TRUE(exits(call(endless()), 2, "another sweep is writing"));
  killed.signal(SIGKILL);
  killed.wait();

  Process stopped("phalanx", endless());
  wait_until("it goes on", [&] { return stopped.err().find("1/2 battles") != std::string::npos; });
  stopped.signal(SIGTERM);
  EXPECT_EQ(stopped.wait(), 128 + SIGTERM);
  EXPECT_EQ(rows_in("a.csv"), 1);
  EXPECT_THAT(read_file(path("a.html")), HasSubstr("1 of the sweep's 2"));
}

TEST_F(Sweep, MoreSeedsAddToTheRowsThatAreThere) {
  Arguments fewer = small("grown.csv");
  *std::ranges::find(fewer, "3") = "2";
  succeed(fewer);
  EXPECT_EQ(lines_of(read_file(path("grown.csv"))).size(), 1U + 8);
  succeed(small("grown.csv"));
  succeed(small("whole.csv"));
  EXPECT_EQ(read_file(path("grown.csv")), read_file(path("whole.csv")));
  succeed(fewer);
  EXPECT_EQ(read_file(path("grown.csv")), read_file(path("whole.csv")));
}

TEST_F(Sweep, ItNeverMixesWithADifferentSweepOrOverwritesAStrangeFile) {
  succeed(small("a.csv"));
  const std::string before = read_file(path("a.csv"));
  for (const Arguments& change : std::vector<Arguments>{
           {"--bots"}, {"--ticks", "9"}, {"--set", "types.footman.mass=2"}, {"--vary", "name=a"}}) {
    EXPECT_TRUE(exits(call(small("a.csv", change)), 2, "different sweep"));
  }
  scratch.write("duel.toml", kDuel + "jitter_cm = 3\n");
  EXPECT_TRUE(exits(call(small("a.csv")), 2, "different sweep"));
  succeed(small("b.csv"));
  EXPECT_TRUE(exits(call({"merge", path("a.csv"), path("b.csv"), "--out", path("m.csv")}), 2,
                    "b.csv holds a different sweep"));
  EXPECT_TRUE(exits(call({"merge", path("b.csv"), "--out", path("a.csv")}), 2, "different sweep"));
  EXPECT_EQ(read_file(path("a.csv")), before);

  scratch.write("notes.csv", "my,own");
  EXPECT_TRUE(exits(call(small("notes.csv")), 2, "--force"));
  EXPECT_EQ(read_file(path("notes.csv")), "my,own");
  succeed(small("notes.csv", {"--force"}));
  EXPECT_EQ(read_file(path("notes.csv")), read_file(path("b.csv")));
}

TEST_F(Sweep, TwoShardsThatDisagreeOnABattleAreADesync) {
  succeed(small("a.csv"));
  std::string csv = read_file(path("a.csv"));
  csv.replace(csv.find(",\"phalanx run") - 16, 16, std::string(16, '0'));
  EXPECT_TRUE(
      exits(call({"merge", path("a.csv"), scratch.write("b.csv", csv), "--out", path("m.csv")}), 1,
            "battle 0 ended on two different hashes"));
}

TEST_F(Sweep, NamesStayTextInTheCsvAndTheReport) {
  succeed({"sweep", duel, "--seeds", "1", "--set", "name=<script>go()</script>", "--set",
           "regiments[0].team==1+1", "--vary", "regiments[1].name=@a,<img/>", "--out",
           path("a.csv")});
  EXPECT_THAT(read_file(path("a.csv")), HasSubstr(R"(,"'@a","'=1+1",annihilation)"));
  const Finished merged = succeed({"merge", path("a.csv"), "--out", path("m.csv"), "--json"});
  EXPECT_THAT(merged["settings"], HasSubstr(R"("=1+1":{)"));
  EXPECT_THAT(read_file(path("m.html")), Not(testing::ContainsRegex("<script|<img")));
  EXPECT_THAT(read_file(path("m.html")), HasSubstr("&#60;script&#62;go()"));
}

TEST_F(Sweep, ItWarnsWhenTheSeedChangesNothing) {
  EXPECT_TRUE(exits(call({"sweep", duel, "--seeds", "2", "--out", path("a.csv")}), 0, "jitter_cm"));
}

TEST_F(Sweep, AMistakeStopsItBeforeAnyBattle) {
  for (const auto& [more, cause] : std::vector<std::pair<Arguments, std::string>>{
           {{"--vary", "types.footman.mass=1,heavy"}, "types.footman.mass"},
           {{"--vary", "types.footman.mas=1,2"}, "did you mean"},
           {{"--vary", "types.footman.health=1"}, "varied twice"},
           {{"--vary", "seed=1,2"}, "--seeds"},
           {{"--set", "seed=4"}, "--seeds"},
           {{"--vary", "types.footman.mass=1..2501"}, "over 10000 settings"},
           {{"--shard", "2/2"}, "count from 0"},
           {{"--report", duel}, "would overwrite"}}) {
    EXPECT_TRUE(exits(call(small("a.csv", more)), 2, cause));
    EXPECT_FALSE(std::filesystem::exists(path("a.csv")));
  }
  EXPECT_TRUE(exits(call(small("")), 2, "not a regular file"));
  EXPECT_TRUE(exits(call(small("absent/a.csv")), 3, "absent/a.csv"));
  EXPECT_TRUE(exits(call(small("a.csv", {"--report", path("absent/a.html")})), 3, "a.html"));
  EXPECT_EQ(rows_in("a.csv"), 0);
}

}  // namespace
}  // namespace phalanx::harness
