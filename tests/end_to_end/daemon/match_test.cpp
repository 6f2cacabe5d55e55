#include <sys/stat.h>

#include <csignal>

#include "tests/end_to_end/daemon/fixture.h"

namespace phalanx::harness {
namespace {

using LiveMatch = DaemonTest;

TEST_F(LiveMatch, TwoBotsFightToVictoryAndEveryoneAgreesOnEveryTick) {
  Daemon daemon({scenario, "--pace", "lockstep", "--wait-for", "3", "--hashes", path("daemon"),
                 "--record", path("battle.phx")});
  Process red("phalanx",
              {"join", daemon.tcp(), "--seat", "red", "--bot", "--hashes", path("red"), "--json"});
  Process blue("phalanx", {"join", daemon.tcp(), "--seat", "blue", "--bot", "--hashes",
                           path("blue"), "--threads", "3", "--simd", "scalar"});
  Process viewer("phalanx", {"watch", daemon.tcp(), "--json"});
  for (Process* process : {static_cast<Process*>(&daemon), &red, &blue, &viewer}) {
    ASSERT_TRUE(exits(*process, 0));
  }

  EXPECT_EQ(member(lines_of(daemon.out()).front(), "event"), "ready");
  EXPECT_EQ(daemon.result("winner"), "red");
  EXPECT_EQ(daemon.result("desyncs"), "0");
  EXPECT_NE(red.result("orders"), "0");
  EXPECT_EQ(red.result("state_hash"), daemon.result("state_hash"));
  EXPECT_EQ(viewer.result("ticks"), daemon.result("ticks"));
  EXPECT_EQ(lines("daemon").size(), std::stoul(daemon.result("ticks")) + 1);
  EXPECT_EQ(lines("red"), lines("daemon"));
  EXPECT_EQ(lines("blue"), lines("daemon"));
  EXPECT_EQ(status_of("phalanx", {"verify", path("battle.phx")}), 0);
}

TEST_F(LiveMatch, HashesAreThoseOfAnOfflineRunWithAnyNumberOfViewers) {
  const std::string skirmish = "config/scenarios/skirmish_1k.toml";
  ASSERT_EQ(status_of("phalanx", {"run", skirmish, "--ticks", "150", "--hashes", path("run")}), 0);
  Daemon daemon({skirmish, "--pace", "lockstep", "--ticks", "150", "--wait-for", "3", "--hashes",
                 path("live")});
  Process plain("phalanx", {"watch", daemon.tcp(), "--encoding", "plain", "--rate", "240"});
  Process narrow("phalanx", {"watch", daemon.tcp(), "--view", "0,0,500,500"});
  Process fogged("phalanx", {"watch", daemon.tcp(), "--seat", "red"});
  for (Process* process : {static_cast<Process*>(&daemon), &plain, &narrow, &fogged}) {
    EXPECT_TRUE(exits(*process, 0));
  }
  EXPECT_EQ(lines("live"), lines("run"));
}

TEST_F(LiveMatch, AnInjectedFaultFailsALockstepRunOnThatVeryTick) {
  for (const std::string field : {"health", "position_x"}) {
    Daemon daemon({scenario, "--pace", "lockstep", "--wait-for", "2", "--desync-dir", path("d")});
    Process sound("phalanx", {"join", daemon.tcp(), "--seat", "red", "--bot"});
    Process sick("phalanx", {"join", daemon.tcp(), "--inject-fault", "50:17:" + field, "--json",
                             "--name", "\xff\"\n"});
    ASSERT_TRUE(exits(daemon, 1));
    EXPECT_TRUE(exits(sick, 1));
    EXPECT_TRUE(exits(sound, 0));

    ASSERT_EQ(daemon.events("desync").size(), 1U);
    const std::string event = daemon.events("desync").front();
    EXPECT_THAT(event, HasSubstr(R"("tick":50,)"));
    EXPECT_THAT(event, HasSubstr(R"("uid":17,"field":")" + field));
    EXPECT_EQ(daemon.result("ticks"), "50");
    EXPECT_THAT(daemon.err(), HasSubstr(R"(\"?#)"));
    EXPECT_EQ(sick.result("desyncs"), "1");
    EXPECT_THAT(sick.err(), HasSubstr("uid 17, field " + field));

    Process explanation("phalanx", {"diff", member(event, "bundle")});
    EXPECT_TRUE(exits(explanation, 1));
    EXPECT_THAT(explanation.out(), HasSubstr(field));
  }
}

TEST_F(LiveMatch, InRealTimeAFaultHealsAndASignalEndsTheMatchForAll) {
  Daemon daemon({scenario, "--wait-for", "2", "--record", path("battle.phx")});
  Process viewer("phalanx", {"watch", daemon.tcp(), "--json"});
  Process sick("phalanx", {"join", daemon.tcp(), "--inject-fault", "5:2:health", "--hashes",
                           path("h"), "--json"});
  await_lines("h", 15);
  daemon.signal(SIGTERM);
  for (Process* process : {static_cast<Process*>(&daemon), &sick, &viewer}) {
    ASSERT_TRUE(exits(*process, 0));
  }
  EXPECT_EQ(daemon.result("desyncs"), "1");
  EXPECT_EQ(daemon.result("winner"), "null");
  EXPECT_EQ(sick.result("resyncs"), "1");
  EXPECT_EQ(sick.result("state_hash"), daemon.result("state_hash"));
  EXPECT_EQ(viewer.result("ticks"), daemon.result("ticks"));

  Process verify("phalanx", {"verify", path("battle.phx")});
  EXPECT_TRUE(exits(verify, 0));
  EXPECT_EQ(verify.err(), "");
}

TEST_F(LiveMatch, AViewerThatNeverReadsHoldsNobodyUp) {
  Daemon daemon({"config/scenarios/skirmish_1k.toml", "--pace", "lockstep", "--wait-for", "2",
                 "--ticks", "300", "--heartbeat-timeout", "600"});
  const RawViewer deaf(daemon, {}, {.encoding = frames::Encoding::kPlain, .rate_hz = 240});
  Process peer("phalanx", {"join", daemon.tcp(), "--json"});
  EXPECT_TRUE(exits(peer, 0));
  EXPECT_EQ(peer.result("ticks"), "300");
  EXPECT_TRUE(exits(daemon, 0));
}

TEST_F(LiveMatch, AViewerThatAcknowledgesFramesGetsNoMoreThanItsWindow) {
  const Daemon daemon({scenario, "--wait-for", "1"});
  RawViewer viewer(daemon, {.frame_window = 2});
  viewer.await<wire::FrameData>();
  viewer.await<wire::FrameData>();
  const std::uint32_t tick = viewer.await<wire::MatchStatus>().tick;
  viewer.await<wire::MatchStatus>([tick](const auto& status) { return status.tick > tick + 10; });
  EXPECT_EQ(viewer.frames(), 2);
  for (int frame = 0; frame < 2; ++frame) viewer.send(wire::FrameAck{});
  viewer.await<wire::FrameData>();
}

TEST_F(LiveMatch, ADelayedSpectatorSeesNothingWhileAPlayerSeesThePresent) {
  Daemon daemon({scenario, "--wait-for", "2", "--spectator-delay", "600"});
  RawViewer spectator(daemon);
  RawViewer player(daemon, {.seats = {"red"}});
  for (int i = 0; i < 10; ++i) {
    player.await<wire::FrameData>();
    player.send(wire::FrameAck{});
  }
  const std::uint32_t tick = player.await<wire::MatchStatus>().tick;
  spectator.await<wire::MatchStatus>([tick](const auto& status) { return status.tick > tick; });
  EXPECT_LE(spectator.frames(), 1);
}

// The log is a pipe that nobody reads, and each refusal adds a long line to it.
TEST_F(LiveMatch, ALogThatNobodyReadsBlocksNeitherTheMatchNorTheExit) {
  ASSERT_EQ(mkfifo(path("log").c_str(), 0600), 0);
  Process daemon("/bin/sh", {"-c", R"(exec "$@" 2<>"$0")", path("log"), program_path("phalanxd"),
                             scenario, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"});
  wait_until("the daemon is ready", [&] { return !daemon.result("tcp").empty(); });
  for (int i = 0; i < 40; ++i) {
    EXPECT_EQ(
        status_of("phalanx", {"join", daemon.result("tcp"), "--seat", std::string(4000, 'x')}), 2);
  }
  daemon.signal(SIGTERM);
  EXPECT_TRUE(exits(daemon, 0));
  EXPECT_EQ(daemon.result("event"), "end");
}

TEST_F(LiveMatch, ClientsExitWithTheStatusThatNamesTheirTrouble) {
  Daemon daemon({scenario, "--wait-for", "9"});
  Process stranger("phalanx", {"join", daemon.tcp(), "--seat", "green"});
  EXPECT_TRUE(exits(stranger, 2));
  EXPECT_THAT(stranger.err(), HasSubstr("the seats are red, blue"));
  Process typo("phalanx", {"join", daemon.tcp(), "--inject-fault", "900:1:helth"});
  EXPECT_TRUE(exits(typo, 2));
  EXPECT_THAT(typo.err(), HasSubstr("health"));
  EXPECT_EQ(status_of("phalanx", {"join", daemon.tcp(), "--inject-fault", "0:999:health"}), 2);
  EXPECT_EQ(status_of("phalanx", {"join", daemon.tcp(), "--inject-fault", "5:health"}), 2);
  EXPECT_EQ(status_of("phalanx", {"join", "nonsense"}), 2);

  Process orphan("phalanx", {"join", daemon.tcp(), "--hashes", path("h")});
  await_lines("h", 1);
  daemon.signal(SIGKILL);
  EXPECT_TRUE(exits(orphan, 3));
}

TEST_F(LiveMatch, ABusyDefaultPortGivesWayToAFreeOneUnlessThereIsASecret) {
  const Arguments arguments{scenario, "--wait-for", "1", "--http", "127.0.0.1:0"};
  const auto address_of = [](const Process& daemon) {
    wait_until("it is ready", [&daemon] { return daemon.out().ends_with('\n'); });
    return member(daemon.out(), "tcp");
  };
  const Process first("phalanxd", arguments);
  const std::string taken = address_of(first);
  if (taken != "127.0.0.1:7777") GTEST_SKIP() << "another program has the default port";
  const Process second("phalanxd", arguments);
  EXPECT_NE(address_of(second), taken);
  wait_until("it says so",
             [&] { return second.err().find("taking a free port") != std::string::npos; });

  Process guarded("phalanxd", {scenario, "--http", "127.0.0.1:0", "--match-id", "m",
                               "--secret-file", scratch.write("secret", std::string(32, 's'))});
  EXPECT_TRUE(exits(guarded, 3));
  EXPECT_THAT(guarded.err(), HasSubstr("cannot listen on 127.0.0.1:7777"));
}

TEST_F(LiveMatch, ADaemonThatCannotStartSaysWhyAndHarmsNoFile) {
  const Daemon first({scenario, "--wait-for", "1"});
  const std::string precious = scratch.write("precious", "keep me\n");
  const auto refusal = [&](int status, Arguments arguments) {
    arguments.insert(arguments.end(), {"--http", "127.0.0.1:0"});
    Process daemon("phalanxd", arguments);
    EXPECT_TRUE(exits(daemon, status));
    EXPECT_EQ(daemon.out(), "");
    return daemon.err();
  };
  EXPECT_THAT(refusal(3, {scenario, "--listen", first.tcp(), "--record", path("new")}),
              HasSubstr("cannot listen on " + first.tcp()));
  EXPECT_THAT(refusal(2, {scenario, "--listen", "127.0.0.1:0", "--record", precious}),
              HasSubstr("--force"));
  EXPECT_THAT(refusal(2, {"--resume", precious, "--hashes", precious}), HasSubstr("overwrite"));
  const std::string includer = scratch.write("includer.toml", "include = ['" + scenario + "']");
  EXPECT_THAT(refusal(2, {includer, "--listen", "127.0.0.1:0", "--hashes", scenario}),
              HasSubstr("overwrite"));
  EXPECT_THAT(refusal(2, {scenario, "--listen", "127.0.0.1:0", "--set", "sed=1"}),
              HasSubstr("seed"));
  EXPECT_THAT(refusal(2, {scenario, "--pace", "fast"}), HasSubstr("lockstep"));
  for (const char* flag : {"--hashes", "--result", "--desync-dir"}) {
    EXPECT_THAT(refusal(3, {scenario, "--listen", "127.0.0.1:0", "--record", precious, "--force",
                            flag, scenario + "/x"}),
                HasSubstr("cannot be written"));
  }
  EXPECT_EQ(refusal(2, {scenario, "--grace-perod", "3"}),
            "error: there is no flag \"--grace-perod\"; did you mean \"--grace-period\"?\n");
  EXPECT_THAT(refusal(2, {scenario, "--secret=hidden"}), testing::Not(HasSubstr("hidden")));
  EXPECT_EQ(read_file(precious), "keep me\n");
  EXPECT_FALSE(std::filesystem::exists(path("new")));
}

}  // namespace
}  // namespace phalanx::harness
