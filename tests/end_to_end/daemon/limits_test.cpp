#include <sys/resource.h>

#include <csignal>
#include <list>

#include "tests/end_to_end/daemon/fixture.h"
#include "tests/end_to_end/daemon/raw_socket.h"

namespace phalanx::harness {
namespace {

using Limits = DaemonTest;

std::string disconnects_for(const std::string& reason) {
  return "phalanx_disconnects_total{reason=\"" + reason + "\"}";
}

// A valid Ping, padded out to this size after its prefix.
wire::Bytes ping_of_size(std::size_t size_bytes) {
  wire::Bytes bytes = wire::encode(wire::Ping{});
  bytes.resize(wire::kPrefixBytes + size_bytes);
  for (std::size_t i = 0; i < wire::kPrefixBytes; ++i)
    bytes[i] = static_cast<std::uint8_t>(size_bytes >> (8 * i));
  return bytes;
}

TEST_F(Limits, ProbesAreAnsweredWhenEveryLimitIsFull) {
  const Daemon daemon({scenario, "--max-connections", "2", "--max-http-connections", "4",
                       "--handshake-timeout", "600", "--heartbeat-timeout", "600"});
  std::list<RawSocket> held;
  for (int i = 0; i < 2; ++i) EXPECT_EQ(held.emplace_back(daemon.tcp()).greet(), "welcome");
  EXPECT_EQ(RawSocket(daemon.tcp()).greet(), "server_full");
  for (int i = 0; i < 20; ++i) held.emplace_back(daemon.http()).write("GET /hea");

  EXPECT_EQ(ask(daemon.http(), "GET /healthz").status, 200);
  EXPECT_EQ(ask(daemon.http(), "GET /readyz").status, 200);
  EXPECT_EQ(metric(daemon, disconnects_for("server_full")), 1);
  EXPECT_LE(metric(daemon, R"(phalanx_connections{kind="http"})"), 4);
}

TEST_F(Limits, AnAddressHasItsShareAndAProxyNamesItsClients) {
  const Daemon direct({scenario, "--max-connections-per-address", "1"});
  RawSocket first(direct.tcp());
  EXPECT_EQ(first.greet(), "welcome");
  EXPECT_EQ(RawSocket(direct.tcp()).greet(), "too_many_connections");

  const Daemon proxied(
      {scenario, "--max-connections-per-address", "1", "--trusted-proxy", "127.0.0.1"});
  std::list<RawSocket> pages;
  for (const auto& [client, answer] :
       {std::pair{"192.0.2.1", "blue"}, std::pair{"192.0.2.2", "blue"},
        std::pair{"192.0.2.1", "from one address"}}) {
    const RawSocket& page = pages.emplace_back(proxied.http());
    ASSERT_EQ(page.upgrade(std::string("X-Forwarded-For: ") + client + "\r\n"), 101);
    page.write(websocket_frame(wire::encode(wire::Hello{.role = wire::Role::kThin})));
    EXPECT_THAT(page.read_until(answer), HasSubstr(answer));
  }
}

TEST_F(Limits, AHandshakeThatIsNotFinishedInTimeIsCutOff) {
  const Daemon daemon({scenario, "--handshake-timeout", "0.2"});
  RawSocket half_way(daemon.tcp());
  half_way.write(bytes_of(wire::Hello{}).substr(0, 10));
  const RawSocket idle_http(daemon.http());
  EXPECT_EQ(half_way.verdict(), "handshake_timeout");
  EXPECT_EQ(idle_http.read_until(), "");
}

TEST_F(Limits, AMessageOneByteOverTheLimitIsRefusedBeforeItHasCome) {
  const Daemon daemon({scenario, "--max-message-bytes", "2048"});
  RawSocket socket(daemon.tcp());
  ASSERT_EQ(socket.greet(), "welcome");
  const wire::Bytes largest = ping_of_size(2048);
  socket.write({largest.begin(), largest.end()});
  EXPECT_EQ(socket.verdict(), "pong");
  const wire::Bytes too_large = ping_of_size(2049);
  socket.write({too_large.begin(), too_large.begin() + wire::kPrefixBytes});
  EXPECT_EQ(socket.verdict(), "message_too_large");

  const RawSocket page(daemon.http());
  ASSERT_EQ(page.upgrade(), 101);
  page.write(websocket_frame(largest) +
             websocket_frame(wire::encode(wire::Hello{.role = wire::Role::kThin})));
  EXPECT_THAT(page.read_until("blue"), HasSubstr("blue"));
  page.write(websocket_frame(too_large));
  EXPECT_THAT(page.read_until("the limit is 2048"), HasSubstr("the limit is 2048"));
}

// A slow machine only makes it take longer.
TEST_F(Limits, AFloodIsReadNoFasterThanTheLimitAndNothingIsLost) {
  const Daemon daemon({scenario, "--max-messages-per-second", "100"});
  RawSocket flooder(daemon.tcp());
  ASSERT_EQ(flooder.greet(), "welcome");
  std::string flood;
  for (int i = 0; i < 200; ++i) flood += bytes_of(wire::FrameAck{});
  const auto start = std::chrono::steady_clock::now();
  flooder.write(flood + bytes_of(wire::Ping{}));
  EXPECT_EQ(RawSocket(daemon.tcp()).greet(), "welcome");
  EXPECT_EQ(flooder.verdict(), "pong");
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(500));
}

TEST_F(Limits, AFloodOfPagesWaitsItsTurnButAProbeFromItsAddressDoesNot) {
  const Daemon daemon(
      {scenario, "--max-http-requests-per-second", "1", "--handshake-timeout", "600"});
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < 3; ++i) EXPECT_EQ(ask(daemon.http(), "GET /nothing").status, 404);
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::seconds(1));

  // A probe that waited behind these would outlast the test's patience.
  std::list<RawSocket> flood;
  for (int i = 0; i < 200; ++i) flood.emplace_back(daemon.http()).write("GET / HTTP/1.1\r\n\r\n");
  EXPECT_EQ(ask(daemon.http(), "GET /healthz").status, 200);
  EXPECT_EQ(RawSocket(daemon.http()).upgrade(), 101);
}

// Each ping is answered, and the system's buffers take megabytes of the answers first.
TEST_F(Limits, AClientThatNeverReadsIsDroppedAndAPeerPlaysOn) {
  Daemon daemon({scenario, "--max-outbox-bytes", "100000", "--max-messages-per-second", "1000000",
                 "--max-requests-per-second", "1000000"});
  Process peer("phalanx", {"join", daemon.tcp(), "--hashes", path("h")});
  await_lines("h", 1);
  RawSocket deaf(daemon.tcp());
  ASSERT_EQ(deaf.greet(), "welcome");
  std::string pings;
  for (int i = 0; i < 1000; ++i) pings += bytes_of(wire::Ping{1});
  while (deaf.write(pings)) {
  }
  await_metric(daemon, disconnects_for("outbox_full"));
  await_lines("h", lines("h").size() + 3);
  daemon.signal(SIGTERM);
  EXPECT_TRUE(exits(peer, 0));
}

TEST_F(Limits, IdleConnectionsCannotLockAPlayerOutNorFloodTheLog) {
  Daemon daemon({scenario, "--max-connections", "50", "--handshake-timeout", "600"});
  const auto start = std::chrono::steady_clock::now();
  std::list<RawSocket> idle;
  for (int i = 0; i < 500; ++i) idle.emplace_back(daemon.tcp());
  EXPECT_EQ(RawSocket(daemon.tcp()).greet({.seats = {"red"}}), "welcome");
  EXPECT_EQ(metric(daemon, disconnects_for("server_full")), 451);

  const auto seconds = (std::chrono::steady_clock::now() - start) / std::chrono::seconds(1);
  auto complaints = lines_of(daemon.err());
  std::erase_if(complaints,
                [](const std::string& line) { return line.find("refused") == std::string::npos; });
  EXPECT_LE(static_cast<int>(complaints.size()), 10 * (seconds + 1));
}

TEST_F(Limits, AcceptingGoesOnOnceThereAreFileDescriptorsAgain) {
  const Daemon daemon({scenario});
  rlimit plenty{};
  ASSERT_EQ(prlimit(daemon.pid(), RLIMIT_NOFILE, nullptr, &plenty), 0);
  const rlimit none{3, plenty.rlim_max};
  ASSERT_EQ(prlimit(daemon.pid(), RLIMIT_NOFILE, &none, nullptr), 0);
  RawSocket waiting(daemon.tcp());
  wait_until("accepting fails",
             [&] { return daemon.err().find("cannot accept") != std::string::npos; });
  ASSERT_EQ(prlimit(daemon.pid(), RLIMIT_NOFILE, &plenty, nullptr), 0);
  EXPECT_EQ(waiting.greet(), "welcome");
  EXPECT_GT(metric(daemon, "phalanx_accept_failures_total"), 0);
}

TEST_F(Limits, WithFewFileDescriptorsTheLimitsShrinkSoThatProbesStillGetOne) {
  const Daemon daemon({scenario, "--handshake-timeout", "600"},
                      {"/usr/bin/env", "prlimit", "--nofile=256:256"});
  std::list<RawSocket> idle;
  for (int i = 0; i < 600; ++i) idle.emplace_back(i % 2 == 0 ? daemon.tcp() : daemon.http());
  EXPECT_EQ(RawSocket(daemon.tcp()).greet(), "welcome");
  EXPECT_EQ(metric(daemon, "phalanx_accept_failures_total"), 0);
  wait_until("it warns",
             [&] { return daemon.err().find("allows 256 open files") != std::string::npos; });
}

// No machine simulates this many units this often with one thread and no vectors.
TEST_F(Limits, UnderOverloadFramesAreShedFirstThenPlaySlowsAndNoTickIsSkipped) {
  Daemon daemon({"config/scenarios/clash_100k.toml", "--set", "tick_rate_hz=240", "--threads", "1",
                 "--simd", "scalar", "--wait-for", "1", "--hashes", path("h")});
  RawViewer viewer(daemon, {}, {.rate_hz = 0.01F});
  const auto first = viewer.await<wire::MatchStatus>(
      [](const auto& status) { return status.load != wire::Load::kNormal; });
  EXPECT_EQ(first.load, wire::Load::kSheddingFrames);
  viewer.await<wire::MatchStatus>([](const auto& status) { return status.speed_percent < 100; });
  await_metric(daemon, R"(phalanx_load{level="slowed"})");
  await_metric(daemon, R"(phalanx_dropped_frames_total{cause="overload"})");
  EXPECT_EQ(ask(daemon.http(), "POST /admin/stop").status, 200);
  ASSERT_TRUE(exits(daemon, 0));
  EXPECT_THAT(daemon.err(), HasSubstr("slowed"));
  EXPECT_EQ(lines("h").size(), std::stoul(daemon.result("ticks")) + 1);
}

}  // namespace
}  // namespace phalanx::harness
