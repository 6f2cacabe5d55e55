#include <csignal>

#include "protocol/lockstep/codec.h"
#include "tests/end_to_end/daemon/fixture.h"

namespace phalanx::harness {
namespace {

// The result, less who sat where.
std::string ending_of(const Daemon& daemon) {
  const std::string line = lines_of(daemon.out()).back();
  return line.substr(0, line.find(",\"seats\"")) + "}";
}

class Recording : public DaemonTest {
 protected:
  // Two bots play to the end, in lockstep pacing. Gives the ending.
  static std::string play_with_bots(Arguments arguments) {
    arguments.insert(arguments.end(), {"--pace", "lockstep", "--wait-for", "2"});
    Daemon daemon(arguments);
    Process red("phalanx", {"join", daemon.tcp(), "--seat", "red", "--bot"});
    Process blue("phalanx", {"join", daemon.tcp(), "--seat", "blue", "--bot"});
    EXPECT_TRUE(exits(daemon, 0));
    return ending_of(daemon);
  }

  std::string record_a_match() {
    return play_with_bots({scenario, "--record", recording, "--hashes", path("original")});
  }

  std::string recording = path("battle.phx");
};

TEST_F(Recording, ReplayGivesItsOrdersToALiveDaemonAndGetsItsHashes) {
  const std::string original = record_a_match();
  Daemon daemon({scenario, "--pace", "lockstep", "--wait-for", "1"});
  Process replay("phalanx", {"replay", recording, "--to", daemon.tcp(), "--json"});
  EXPECT_TRUE(exits(replay, 0));
  EXPECT_TRUE(exits(daemon, 0));
  EXPECT_EQ(ending_of(daemon), original);
}

TEST_F(Recording, ReplayFailsAgainstADaemonWithOtherRules) {
  record_a_match();
  const Daemon daemon({scenario, "--pace", "lockstep", "--wait-for", "1", "--set",
                       "types.footman.weapon.damage=26"});
  Process replay("phalanx", {"replay", recording, "--to", daemon.tcp()});
  EXPECT_TRUE(exits(replay, 1));
  EXPECT_THAT(replay.err(), HasSubstr("differs from " + recording));
}

TEST_F(Recording, AfterAKillResumeLosesAtMostASecondAndEndsOnTheUnbrokenHashes) {
  const std::string unbroken = record_a_match();
  const std::string crashed = path("crashed.phx");
  {
    Daemon daemon({scenario, "--wait-for", "1", "--record", crashed});
    Process orders("phalanx",
                   {"replay", recording, "--to", daemon.tcp(), "--hashes", path("seen")});
    await_lines("seen", 50);
    daemon.signal(SIGKILL);
    EXPECT_TRUE(exits(orders, 3));
  }
  Daemon resumed({"--resume", crashed, "--record", crashed, "--pace", "lockstep", "--wait-for", "1",
                  "--hashes", path("resumed")});
  EXPECT_EQ(status_of("phalanx", {"replay", recording, "--to", resumed.tcp()}), 0);
  ASSERT_TRUE(exits(resumed, 0));

  EXPECT_LE(std::stoi(lines("seen").back()) - std::stoi(lines("resumed").front()), 30);
  EXPECT_EQ(ending_of(resumed), unbroken);
  EXPECT_EQ(status_of("phalanx", {"diff", crashed, recording}), 0);
}

TEST_F(Recording, AForkSharesThePastAndLeavesTheOriginalAlone) {
  record_a_match();
  const std::string before = read_file(recording);
  Daemon fork({"--resume", recording, "--from", "40", "--record", path("fork.phx"), "--hashes",
               path("fork"), "--pace", "lockstep", "--wait-for", "1"});
  {
    RawViewer red(fork, {.seats = {"red"}, .closes_orders = true});
    red.send(
        wire::SubmitOrder{.wanted_tick = 45,
                          .payload = lockstep::encode_order({.kind = sim::OrderKind::kSurrender})});
    red.send(wire::CloseOrders{45});
    EXPECT_EQ(red.await<wire::MatchEnd>().winner, "blue");
  }
  ASSERT_TRUE(exits(fork, 0));
  EXPECT_EQ(lines("fork").front(), lines("original").at(40));
  EXPECT_EQ(status_of("phalanx", {"verify", path("fork.phx")}), 0);
  EXPECT_EQ(status_of("phalanx", {"diff", path("fork.phx"), recording}), 1);
  EXPECT_THROW(Daemon({"--resume", recording, "--from", "40", "--record", recording}),
               std::runtime_error);
  EXPECT_EQ(read_file(recording), before);
}

// A limit on the size of files stands in for a disk that fills up in mid-match.
TEST_F(Recording, AFullDiskStopsTheRecordingLoudlyAndTheMatchGoesOn) {
  Process daemon("/bin/sh", {"-c", R"(ulimit -f 16 && exec "$@")", "sh", program_path("phalanxd"),
                             scenario, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--pace",
                             "lockstep", "--ticks", "2000", "--record", recording});
  EXPECT_TRUE(exits(daemon, 3));
  EXPECT_EQ(daemon.result("ticks"), "2000");
  EXPECT_EQ(member(lines_of(daemon.out()).at(1), "event"), "output_stopped");
  EXPECT_THAT(daemon.err(), HasSubstr("stopped writing the recording"));

  Process verify("phalanx", {"verify", recording, "--json"});
  EXPECT_TRUE(exits(verify, 0));
  EXPECT_GT(std::stoi(verify.result("ticks")), 10);
}

TEST_F(Recording, ViewersPauseSeekAndSpeedUpAPlayback) {
  using Action = wire::PlaybackAction;
  const auto last_tick = static_cast<std::uint32_t>(std::stoi(member(record_a_match(), "ticks")));
  Daemon daemon({"--play", recording});
  RawViewer viewer(daemon);
  const auto status_at = [&viewer](std::uint32_t tick) {
    return viewer.await<wire::MatchStatus>([tick](const auto& s) { return s.tick == tick; });
  };

  viewer.send(wire::PlaybackControl{Action::kPause});
  for (const std::uint32_t tick : {last_tick - 5, 7U}) {
    const int frames_before = viewer.frames();
    viewer.send(wire::PlaybackControl{Action::kSeekTick, tick});
    status_at(tick);
    if (viewer.frames() == frames_before) viewer.await<wire::FrameData>();
    const auto still = viewer.await<wire::MatchStatus>();
    EXPECT_EQ(still.tick, tick);
    EXPECT_FALSE(still.playback.value().end);
    const std::string line = lines("original").at(tick);
    EXPECT_EQ(still.state_hash, std::stoull(line.substr(line.find(' ')), nullptr, 16));
  }
  viewer.send(wire::PlaybackControl{Action::kSetSpeedPercent, ~0U});
  viewer.send(wire::PlaybackControl{Action::kPlay});
  const wire::PlaybackStatus at_end = status_at(last_tick).playback.value();
  EXPECT_EQ(at_end.speed_percent, 6400U);
  EXPECT_EQ(at_end.end.value().winner, "red");
  EXPECT_EQ(at_end.end.value().seats.at(1).outcome, wire::SeatOutcome::kLost);

  Process peer("phalanx", {"join", daemon.tcp()});
  EXPECT_TRUE(exits(peer, 2));
  EXPECT_THAT(peer.err(), HasSubstr("not_permitted"));
  daemon.signal(SIGTERM);
  EXPECT_EQ(viewer.await<wire::MatchEnd>().tick, last_tick);
  EXPECT_TRUE(exits(daemon, 0));
}

}  // namespace
}  // namespace phalanx::harness
