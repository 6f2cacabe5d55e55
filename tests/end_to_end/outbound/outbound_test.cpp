#include <gmock/gmock.h>

#include <csignal>

#include "tests/server/outbound/mocks/mock_server.h"

namespace phalanx::harness {
namespace {

using mocks::MockServer;
using testing::HasSubstr;

constexpr const char* kBattle = "tests/fixtures/frames/carnival.toml";

Arguments beside(const MockServer& sidecar) {
  return {"/usr/bin/env", "AGONES_SDK_HTTP_PORT=" + std::to_string(sidecar.port())};
}

TEST(DaemonOutbound, AMatchGoesFromReadyThroughItsResultOverHttpsToShutdown) {
  const Scratch scratch;
  const std::string certificate = mocks::make_certificate(scratch, "127.0.0.1");
  MockServer webhook(certificate);
  webhook.serve(mocks::in_turn({{503}, {200}}));
  MockServer sidecar;
  Daemon daemon({kBattle, "--agones", "--wait-for", "1", "--pace", "lockstep", "--ticks", "20",
                 "--result", scratch.path("result.json"), "--result-webhook",
                 webhook.url("/hidden-path"), "--webhook-ca-file", certificate,
                 "--webhook-token-file", scratch.write("token", "hidden-token\n")},
                beside(sidecar));
  sidecar.serve(mocks::agones_sidecar);
  sidecar.await_accepted("/ready");
  sidecar.await_accepted("/health");
  EXPECT_EQ(sidecar.accepted("/shutdown"), 0U);

  Process player("phalanx", {"join", daemon.tcp(), "--seat", "red", "--bot", "--json"});
  ASSERT_EQ(player.wait(), 0) << player.err();
  ASSERT_EQ(daemon.wait(), 0) << daemon.err();

  ASSERT_EQ(webhook.requests().size(), 2U);
  const mocks::Request posted = webhook.requests().back();
  EXPECT_EQ(member(posted.body, "state_hash"), player.result("state_hash"));
  EXPECT_EQ(member(posted.body, "seats"), member(read_file(scratch.path("result.json")), "seats"));
  EXPECT_EQ(posted.headers.at("authorization"), "Bearer hidden-token");
  EXPECT_EQ(sidecar.accepted("/shutdown"), 1U);
  EXPECT_GT(sidecar.requests().back().arrived_at, posted.arrived_at);
  EXPECT_THAT(daemon.err() + daemon.out(), testing::Not(HasSubstr("hidden")));
}

TEST(DaemonOutbound, SilentServicesHoldUpNeitherTheMatchNorSigterm) {
  const MockServer silent(mocks::in_turn({{mocks::kStaySilent}}));
  const Scratch scratch;
  // These attempts would outlast the test's patience.
  Daemon daemon({kBattle, "--agones", "--hashes", scratch.path("hashes"), "--result-webhook",
                 silent.url("/result"), "--webhook-attempts", "1000"},
                beside(silent));
  silent.await_requests(1);
  wait_until("ticks pass", [&] { return lines_of(read_file(scratch.path("hashes"))).size() > 10; });
  daemon.signal(SIGTERM);
  EXPECT_EQ(daemon.wait(), 0) << daemon.err();
  EXPECT_EQ(daemon.events("end").size(), 1U);
  EXPECT_THAT(silent.requests(),
              testing::Contains(testing::Field(&mocks::Request::target, "/result")));
}

TEST(DaemonOutbound, AResultThatTheWebhookRefusesIsANetworkFailure) {
  const MockServer webhook(mocks::in_turn({{403}}));
  Daemon daemon({kBattle, "--ticks", "1", "--result-webhook", webhook.url("/"), "--linger", "1"});
  EXPECT_EQ(daemon.wait(), 3);
  EXPECT_THAT(daemon.err(), HasSubstr("HTTP status 403"));
}

TEST(DaemonOutbound, ADaemonThatCannotStartShutsDownWithoutBeingReady) {
  const MockServer sidecar(mocks::agones_sidecar);
  Process daemon("/usr/bin/env", {beside(sidecar).back(), program_path("phalanxd"), "README.md",
                                  "--agones", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"});
  EXPECT_EQ(daemon.wait(), 2);
  EXPECT_EQ(sidecar.accepted("/ready"), 0U);
  EXPECT_EQ(sidecar.accepted("/shutdown"), 1U);
}

}  // namespace
}  // namespace phalanx::harness
