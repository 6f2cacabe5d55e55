#include <csignal>

#include "tests/end_to_end/daemon/fixture.h"

namespace phalanx::harness {
namespace {

class OneWriter : public DaemonTest {
 protected:
  void expect_refusal(const std::string& program, Arguments arguments) const {
    if (program == "phalanxd") {
      arguments.insert(arguments.end(),
                       {"--ticks", "1", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"});
    }
    Process second(program, arguments);
    EXPECT_TRUE(exits(second, 2)) << testing::PrintToString(arguments);
    EXPECT_THAT(second.err(), HasSubstr("is writing it"));
  }

  void run_to(const std::string& tick, Arguments arguments) const {
    arguments.insert(arguments.end(), {"--pace", "lockstep", "--ticks", tick});
    Daemon daemon(arguments);
    ASSERT_TRUE(exits(daemon, 0));
  }

  std::string recording = path("m.phx");
  std::string hashes = path("hashes");
  std::string result = path("result.json");
};

TEST_F(OneWriter, NoOutputOfALiveMatchCanBeTakenByAnotherDaemonOrCommand) {
  Daemon first({scenario, "--record", recording, "--hashes", hashes, "--result", result});
  await_lines("hashes", 3);
  std::filesystem::create_symlink(recording, path("link"));

  expect_refusal("phalanxd", {"--resume", recording, "--record", recording});
  for (const std::string& live : {recording, hashes, result, path("link")}) {
    for (const char* flag : {"--record", "--hashes", "--result"}) {
      expect_refusal("phalanxd", {scenario, "--force", flag, live});
    }
    for (const char* flag : {"--record", "--hashes", "--dump"}) {
      expect_refusal("phalanx", {"run", scenario, "--ticks", "1", "--force", flag, live});
    }
    expect_refusal("phalanx", {"join", first.tcp(), "--hashes", live});
    expect_refusal("phalanx", {"sweep", scenario, "--seeds", "1", "--force", "--out", live});
  }
  expect_refusal("phalanxd", {scenario, "--record", path("new.phx"), "--hashes", recording});
  EXPECT_FALSE(std::filesystem::exists(path("new.phx")));
  EXPECT_FALSE(std::filesystem::exists(result));
  EXPECT_EQ(status_of("phalanx", {"verify", recording}), 0);

  first.signal(SIGTERM);
  ASSERT_TRUE(exits(first, 0));
  Process verify("phalanx", {"verify", recording, "--json"});
  ASSERT_TRUE(exits(verify, 0));
  EXPECT_EQ(verify.result("ticks"), member(read_file(result), "ticks"));
  EXPECT_EQ(lines("hashes").size(), std::stoul(first.result("ticks")) + 1);
  EXPECT_FALSE(std::filesystem::exists(result + ".part"));
}

TEST_F(OneWriter, AKilledDaemonLeavesNoClaimBehind) {
  const Arguments outputs{"--record", recording, "--hashes", hashes, "--result", result};
  Arguments arguments = outputs;
  arguments.push_back(scenario);
  Daemon first(arguments);
  await_lines("hashes", 3);
  first.signal(SIGKILL);
  first.wait();

  arguments = outputs;
  arguments.insert(arguments.end(), {"--resume", recording});
  run_to("4000", arguments);
  EXPECT_EQ(member(read_file(result), "ticks"), "4000");
  EXPECT_EQ(lines("hashes").size(), 4001U);
}

TEST_F(OneWriter, AResumedMatchGoesOnWithItsHashLogWhereverACrashLeftIt) {
  run_to("60", {scenario, "--hashes", path("unbroken")});
  run_to("40", {scenario, "--record", recording});
  const std::string unbroken = read_file(path("unbroken"));
  const auto start_of = [&](const std::string& tick) {
    return unbroken.find("\n" + tick + " ") + 1;
  };
  const auto after_resuming = [&](const std::string& log) {
    scratch.write("hashes", log);
    run_to("60", {"--resume", recording, "--hashes", hashes});
    return read_file(hashes);
  };

  for (const std::size_t size :
       {start_of("1"), start_of("20") + 9, start_of("41"), start_of("55")}) {
    EXPECT_EQ(after_resuming(unbroken.substr(0, size)), unbroken) << size;
  }
  EXPECT_EQ(after_resuming("7 0123456789abcdef 0123456789abcdef\n"),
            unbroken.substr(start_of("40")));
}

}  // namespace
}  // namespace phalanx::harness
