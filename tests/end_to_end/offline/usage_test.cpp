#include "tests/end_to_end/offline/offline.h"

namespace phalanx::harness {
namespace {

using Usage = Offline;

// As the program's own help lists them, so that a new command is covered by being there.
std::vector<std::string> listed_commands() {
  const std::string help = succeed({"--help"}).out;
  const std::size_t start = help.find("Subcommands:");
  std::vector<std::string> commands;
  for (const std::string& line : lines_of(help.substr(start, help.find("Example:") - start))) {
    if (line.find_first_not_of(' ') == 2) commands.push_back(line.substr(2, line.find(' ', 2) - 2));
  }
  return commands;
}

std::string example_in_help(const std::string& program, const Arguments& arguments) {
  const std::string help = succeed(arguments, program).out;
  return help.substr(std::min(help.size(), help.find("Example:\n")));
}

TEST_F(Usage, EveryCommandsHelpHasAnExampleOfIt) {
  const std::vector<std::string> commands = listed_commands();
  EXPECT_THAT(commands, testing::IsSupersetOf({"run", "join", "watch", "sweep"}));
  for (const std::string& command : commands) {
    EXPECT_THAT(example_in_help("phalanx", {command, "--help"}), HasSubstr("phalanx " + command));
  }
  for (const std::string program : {"phalanx", "phalanxd"}) {
    EXPECT_THAT(example_in_help(program, {"--help"}), HasSubstr(program + " "));
  }
}

TEST_F(Usage, TheVersionHasAllThreeNumbersAndTheSimdLevel) {
  for (const std::string program : {"phalanx", "phalanxd"}) {
    EXPECT_THAT(succeed({"--version"}, program).out,
                testing::ContainsRegex("wire [0-9]+, replay [0-9]+, rules [0-9]+, simd [a-z]"));
  }
}

TEST_F(Usage, AMistakeIsExit2WithItsCauseOnStderr) {
  const std::vector<std::pair<Arguments, std::string>> mistakes{
      {{}, "Usage"},
      {{"fly"}, "fly"},
      {{"run"}, "SCENARIO"},
      {{"run", duel, "--tick", "3"}, "--tick"},
      {{"run", duel, "--ticks", "-1"}, "whole number"},
      {{"run", duel, "--ticks", "1e3"}, "whole number"},
      {{"run", duel, "--ticks", "99999999999999999999"}, "whole number"},
      {{"run", duel, "--threads", "0"}, "from 1 to"},
      {{"run", duel, "--simd", "mmx"}, "not one of"},
      {{"run", duel, "--hashes", ""}, "--hashes"},
      {{"run", duel, "--set", "grid.blok_cells=4"}, "block_cells"},
      {{"run", path("absent.toml")}, "absent.toml"},
      {{"verify", path("absent.phx")}, "no such file"},
      {{"verify", duel}, "not a recording"},
      {{"verify", scratch.write("empty.phx", "")}, "empty"},
      {{"diff", duel, duel}, "duel.toml:1: expected"},
      {{"diff", path(""), path("")}, "directory"},
      {{"diff", scratch.write("a.log", "")}, "B is required"},
  };
  for (const auto& [arguments, cause] : mistakes) {
    const Finished finished = call(arguments);
    EXPECT_TRUE(exits(finished, 2, cause));
    EXPECT_EQ(finished.out, "");
  }
}

TEST_F(Usage, ASimdLevelThatTheCpuLacksIsExit2) {
  const bool has_neon = succeed({"run", duel, "--ticks", "0", "--json"})["simd"] == "neon";
  EXPECT_TRUE(exits(call({"run", duel, "--simd", has_neon ? "avx2" : "neon"}), 2, "CPU lacks"));
}

TEST_F(Usage, SetMayBeRepeatedBeforeOrAfterTheScenario) {
  const Finished finished = succeed(
      {"validate", "--set", "name=\"first\"", duel, "--set", "regiments[0].size=[5, 2]", "--json"});
  EXPECT_EQ(finished["name"], "first");
  EXPECT_EQ(finished["units"], "14");
}

TEST_F(Usage, ValidateNamesFileLineKeyAndCause) {
  const std::string bad = scratch.write("bad.toml", kDuel + "jitter_cm = \"wide\"\n");
  EXPECT_TRUE(exits(call({"validate", bad}), 2, "bad.toml:20: regiments[1].jitter_cm: "));
}

TEST_F(Usage, NoOutputMayOverwriteAnInputOrAnotherOutput) {
  succeed({"run", duel, "--ticks", "3", "--record", path("a.phx")});
  const std::string recording = read_file(path("a.phx"));
  for (const Arguments& arguments :
       std::vector<Arguments>{{"run", duel, "--dump", duel},
                              {"run", duel, "--hashes", path("b"), "--record", path("./b")},
                              {"verify", path("a.phx"), "--hashes", path("a.phx")},
                              {"inspect", path("a.phx"), "--dump", path("a.phx")},
                              {"diff", path("a.phx"), path("a.phx"), "--junit", path("a.phx")}}) {
    EXPECT_TRUE(exits(call(arguments), 2, "would overwrite"));
  }
  EXPECT_EQ(read_file(duel), kDuel);
  EXPECT_EQ(read_file(path("a.phx")), recording);
}

TEST_F(Usage, NoOutputMayOverwriteAFileThatTheScenarioReads) {
  const std::string script = scratch.write("rules.lua", "-- kept");
  const std::string game = scratch.write(
      "game.toml", "rules_version = 2\nlua = ['rules.lua']\ninclude = ['" + duel + "']\n");
  for (const Arguments& arguments : std::vector<Arguments>{{"run", game, "--hashes", script},
                                                           {"run", game, "--report", duel},
                                                           {"sweep", game, "--report", script}}) {
    EXPECT_TRUE(exits(call(arguments), 2, "would overwrite"));
  }
  EXPECT_EQ(read_file(script), "-- kept");
  EXPECT_EQ(read_file(duel), kDuel);
}

}  // namespace
}  // namespace phalanx::harness
