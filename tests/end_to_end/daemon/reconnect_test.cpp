#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "tests/end_to_end/daemon/relay.h"
#include "tests/end_to_end/daemon/tls_fixture.h"

namespace phalanx::harness {
namespace {

class Reconnecting : public TlsTest {
 protected:
  Reconnecting() {
    mkfifo(path("keys").c_str(), 0600);
    keys_ = open(path("keys").c_str(), O_RDWR | O_CLOEXEC);
  }
  void TearDown() override { close(keys_); }

  Process join_through(const Relay& relay) const {
    return {"/bin/sh",
            {"-c", R"(exec "$@" <"$0")", path("keys"), program_path("phalanx"), "join",
             "tls://" + relay.address(), "--ca-file", authority, "--seat=red", "--reconnect",
             "--interactive", "--json", "--hashes", path("hashes")}};
  }

  void type(const std::string& line) const {
    ASSERT_EQ(write(keys_, (line + "\n").data(), line.size() + 1), std::ssize(line) + 1);
  }

  static void await_words(const Process& process, const std::string& words,
                          std::ptrdiff_t times = 1) {
    wait_until("it has said " + words, [&] {
      return std::ranges::count_if(lines_of(process.err()), [&](const std::string& line) {
               return line.find(words) != std::string::npos;
             }) >= times;
    });
  }

 private:
  int keys_ = -1;
};

TEST_F(Reconnecting, OverTlsEveryOrderIsAppliedOnceWhereverTheCutFalls) {
  // Larger than any burst of a peer's other messages, so that the relay can tell when it has
  // passed.
  constexpr std::size_t kOrderBytes = 2000;
  std::string order = R"(order { kind = "hold", uids = [1)";
  for (std::size_t uid = 1; uid < kOrderBytes / 4; ++uid) order += ",1";
  order += "] }";
  Daemon daemon(serving({"--required-seats=red,blue", "--on-absence=forfeit",
                         "--heartbeat-timeout=600", "--record", path("m.phx")}));
  Relay peers_way(daemon.tcp());
  Relay viewers_way(daemon.tcp());
  Process peer = join_through(peers_way);

  // In the lobby the order waits at the daemon, and the seat is ready.
  await_words(peer, "joined at tick");
  type(order + "\nready");
  await_words(peer, "waiting for blue");
  peers_way.cut();
  await_words(peer, "took the seat", 2);
  Process viewer("phalanx", {"watch", "tls://" + viewers_way.address(), "--ca-file", authority,
                             "--seat=blue", "--reconnect", "--json"});
  await_words(peer, "playing");

  peers_way.lose_what_the_client_sends();
  type(order);
  wait_until("the order is lost", [&] { return peers_way.largest_loss_bytes() >= kOrderBytes; });
  peers_way.cut();
  viewers_way.cut();
  await_words(peer, "sent 1 orders again");
  await_words(viewer, "took the seat", 2);

  await_lines("hashes", lines("hashes").size() + 3);
  peers_way.lose_what_the_daemon_sends();
  type(order);
  wait_until("it is sealed", [&] {
    Process inspect("phalanx", {"inspect", path("m.phx"), "--json"});
    return inspect.wait() == 0 && inspect.result("orders") == "3";
  });
  peers_way.cut();
  await_words(peer, "took the seat", 4);
  await_lines("hashes", lines("hashes").size() + 3);

  daemon.signal(SIGTERM);
  for (Process* each : std::vector<Process*>{&peer, &viewer, &daemon}) ASSERT_TRUE(exits(*each, 0));
  EXPECT_THAT(daemon.result("seats"), HasSubstr(R"("orders":3)"));
  EXPECT_EQ(peer.result("orders"), "3");
  EXPECT_EQ(peer.result("orders_refused"), "0");
  EXPECT_EQ(peer.result("state_hash"), daemon.result("state_hash"));
  EXPECT_EQ(viewer.result("ticks"), daemon.result("ticks"));
}

TEST_F(Reconnecting, ItGivesUpInTimeAndNeverAfterAKick) {
  Daemon daemon({scenario});
  Process kicked("phalanx", {"join", daemon.tcp(), "--seat=red", "--reconnect"});
  Process stranded(
      "phalanx", {"watch", daemon.tcp(), "--seat=blue", "--reconnect", "--reconnect-timeout=0.5"});
  await_words(kicked, "took the seat");
  await_words(stranded, "took the seat");
  ask(daemon.http(), "POST /admin/kick?seat=red");
  EXPECT_TRUE(exits(kicked, 3));
  EXPECT_THAT(kicked.err(), testing::Not(HasSubstr("reconnecting")));
  daemon.signal(SIGKILL);
  EXPECT_TRUE(exits(stranded, 3));
  EXPECT_THAT(stranded.err(), HasSubstr("gave up reconnecting after 0.5 s"));
}

}  // namespace
}  // namespace phalanx::harness
