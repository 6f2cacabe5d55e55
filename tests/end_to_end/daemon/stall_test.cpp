#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "tests/end_to_end/daemon/fixture.h"

namespace phalanx::harness {
namespace {

using Stall = DaemonTest;

// The stop outlasts the heartbeat timeout too, and with no grace period a drop would show for good.
TEST_F(Stall, AfterTheDaemonWasStoppedItsPlayersGoOnFromWhereTheyWere) {
  using std::chrono::steady_clock;
  constexpr auto kStop = std::chrono::seconds(3);
  const auto started_at = steady_clock::now();
  Daemon daemon({scenario, "--heartbeat-timeout", "2.5", "--grace-period", "0", "--on-absence",
                 "forfeit", "--required-seats", "red"});
  RawViewer red(daemon, {.seats = {"red"}});
  red.await<wire::MatchStatus>([](const auto& status) { return status.tick > 0; });
  daemon.signal(SIGSTOP);
  std::this_thread::sleep_for(kStop);
  daemon.signal(SIGCONT);

  wait_until("the log tells of the stall",
             [&] { return daemon.err().find("did not run for") != std::string::npos; });
  red.send(wire::SetPaused{true});
  const auto paused = red.await<wire::MatchStatus>(
      [](const auto& status) { return status.phase == wire::Phase::kPaused; });
  const std::chrono::duration<double> playable = steady_clock::now() - started_at - kStop;
  EXPECT_LE(paused.tick, 30 * playable.count() + 1);
  EXPECT_EQ(paused.seats.at(0).state, wire::SeatState::kReady);
}

TEST_F(Stall, AFullStdoutThatNobodyReadsDoesNotKeepTheDaemonAlive) {
  ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
  const int pipe = open(path("pipe").c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
  while (write(pipe, kSmallBattle, 1) == 1) {
  }
  Process daemon("/bin/sh", {"-c", R"(exec "$@" >"$0")", path("pipe"), program_path("phalanxd"),
                             scenario, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0",
                             "--ticks", "3", "--result", path("result.json")});
  EXPECT_TRUE(exits(daemon, 0));
  EXPECT_THAT(daemon.err(), HasSubstr("nobody reads stdout"));
  EXPECT_EQ(member(read_file(path("result.json")), "ticks"), "3");
  close(pipe);
}

}  // namespace
}  // namespace phalanx::harness
