#include <csignal>

#include "tests/end_to_end/offline/offline.h"

namespace phalanx::harness {
namespace {

using Signals = Offline;

// In blocks of 512 bytes. Its stdout and stderr are files too, and stay below the limit.
Finished call_with_size_limit(int blocks, Arguments arguments) {
  arguments.insert(arguments.begin(),
                   {"-c", "ulimit -f " + std::to_string(blocks) + R"(; exec "$0" "$@")",
                    program_path("phalanx")});
  return run_to_end("/bin/sh", arguments);
}

TEST_F(Signals, AFileSizeLimitIsAWarningAndExit3) {
  const Finished run = call_with_size_limit(4, {"run", duel, "--record", path("a.phx")});
  EXPECT_TRUE(exits(run, 3, "red won"));
  EXPECT_THAT(run.err, testing::ContainsRegex("warning: .*a.phx.*too large"));
  EXPECT_TRUE(
      exits(call_with_size_limit(4, {"run", duel, "--report", path("a.html")}), 3, "red won"));

  const Arguments sweep{"sweep", duel, "--ticks", "2", "--seeds", "40", "--out", path("a.csv")};
  EXPECT_TRUE(exits(call_with_size_limit(4, sweep), 3, "too large"));
  EXPECT_TRUE(exits(call(sweep), 0, "resuming"));
}

TEST_F(Signals, SigtermEndsAClientThatIsAContainersFirstProcess) {
  const Arguments contained{"--map-root-user", "--pid", "--kill-child"};
  Arguments trial = contained;
  trial.emplace_back("/bin/true");
  if (run_to_end("/usr/bin/unshare", trial).status != 0) GTEST_SKIP() << "no PID namespaces here";

  for (const char* command : {"join", "watch"}) {
    const Daemon daemon({duel, "--set", "regiments[1].team=red"});
    Arguments arguments = contained;
    arguments.insert(arguments.end(), {program_path("phalanx"), command, daemon.tcp()});
    Process launcher("/usr/bin/unshare", arguments);
    wait_until("it has joined", [&] { return daemon.err().find("joined") != std::string::npos; });
    const std::string id = std::to_string(launcher.pid());
    const auto children = std::filesystem::path("/proc") / id / "task" / id / "children";
    kill(std::stoi(read_file(children)), SIGTERM);
    EXPECT_EQ(launcher.wait(), 128 + SIGTERM) << command;
  }
}

}  // namespace
}  // namespace phalanx::harness
