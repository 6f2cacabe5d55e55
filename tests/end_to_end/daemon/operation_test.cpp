#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "tests/end_to_end/daemon/fixture.h"
#include "tests/end_to_end/daemon/raw_socket.h"
#include "tests/server/outbound/mocks/mock_server.h"

namespace phalanx::harness {
namespace {

using Operation = DaemonTest;

TEST_F(Operation, SettingsComeFromTheFileTheEnvironmentAndFlagsInRisingPriority) {
  const std::string file = scratch.write(
      "server.toml",
      "scenario = '" + scenario +
          "'\npace = 'lockstep'\nticks = 1\nmatch_id = 'file'\nset = ['name=file']\n");
  Daemon daemon({"--config", file, "--ticks", "3"},
                {"/usr/bin/env", "PHALANX_TICKS=2", "PHALANX_MATCH_ID=environment",
                 "PHALANX_MAX_CLIENT=1", "PHALANX_SECERT=hidden"});
  ASSERT_TRUE(exits(daemon, 0));
  EXPECT_EQ(daemon.result("scenario"), "file");
  EXPECT_EQ(daemon.result("match_id"), "environment");
  EXPECT_EQ(daemon.result("ticks"), "3");
  EXPECT_THAT(daemon.err(), HasSubstr("did you mean PHALANX_MAX_CLIENTS?"));
  EXPECT_THAT(daemon.err(), HasSubstr("did you mean PHALANX_SECRET?"));
  EXPECT_THAT(daemon.err(), HasSubstr("join at " + daemon.tcp() + " with no token"));
}

TEST_F(Operation, EveryLineOfTheLogIsJsonWhateverAClientSays) {
  const wire::Hello prankster{.name = "\"}{\xff%v"};
  Daemon daemon({scenario, "--match-id", "{m}%v"});
  Daemon for_people({scenario, "--log-format", "text"});
  for (Daemon* each : {&daemon, &for_people}) {
    RawSocket client(each->tcp());
    EXPECT_EQ(client.greet(prankster), "welcome");
    client.write(bytes_of(wire::Goodbye{.detail = "so\nlong"}));
    client.read_until();
    each->signal(SIGTERM);
    ASSERT_TRUE(exits(*each, 0));
  }
  EXPECT_THAT(daemon.err(), HasSubstr("joined"));
  for (const std::string& line : lines_of(daemon.err())) {
    EXPECT_EQ(member(line, "match_id"), "{m}%v") << line;
    EXPECT_THAT(member(line, "time"), testing::EndsWith("Z"));
    EXPECT_THAT(member(line, "level"), testing::AnyOf("info", "warning"));
    EXPECT_NE(member(line, "message"), "");
  }
  EXPECT_THAT(for_people.err(),
              testing::AllOf(HasSubstr("info: \"}{"), testing::Not(HasSubstr("so\n"))));
}

TEST_F(Operation, TheAdminApiPausesResumesKicksAndStops) {
  Daemon daemon(
      {scenario, "--linger", "600", "--result", path("result.json"), "--heartbeat-timeout", "600"});
  const auto call = [&daemon](const std::string& request) { return ask(daemon.http(), request); };
  const auto tick = [&call] { return member(call("GET /admin/status").body, "tick"); };
  RawViewer viewer(daemon);
  const std::string viewer_id = std::to_string(viewer.await<wire::Welcome>().client_id);

  const HttpAnswer paused = call("POST /admin/pause");
  EXPECT_EQ(member(paused.body, "phase"), "paused");
  for (int i = 0; i < 3; ++i)
    viewer.await<wire::MatchStatus>(
        [](const auto& status) { return status.phase == wire::Phase::kPaused; });
  EXPECT_EQ(tick(), member(paused.body, "tick"));
  EXPECT_EQ(member(call("POST /admin/resume").body, "phase"), "playing");
  wait_until("play goes on", [&] { return tick() != member(paused.body, "tick"); });

  EXPECT_EQ(call("GET /admin/stop").status, 405);
  EXPECT_EQ(call("GET /admin/result").status, 409);
  EXPECT_EQ(call("POST /admin/kick").status, 400);
  EXPECT_EQ(call("POST /admin/kick?seat=red").status, 404);
  EXPECT_EQ(
      member(call("POST /admin/kick?client=" + viewer_id + "&reason=too+loud%21").body, "clients"),
      "[]");
  EXPECT_EQ(describe(viewer.await<wire::Goodbye>()), "kicked: too loud!");

  EXPECT_EQ(member(call("POST /admin/stop?reason=rain").body, "detail"), "rain");
  wait_until("the match has ended", [&] { return !daemon.events("end").empty(); });
  EXPECT_EQ(call("GET /admin/result").body, read_file(path("result.json")));
  EXPECT_EQ(member(read_file(path("result.json")), "state_hash"), daemon.result("state_hash"));
  EXPECT_THAT(daemon.result("seats"), HasSubstr(R"("outcome":"undecided")"));
  EXPECT_EQ(call("POST /admin/pause").status, 409);
  EXPECT_EQ(call("GET /readyz").status, 503);
  EXPECT_EQ(call("GET /healthz").status, 200);
  daemon.signal(SIGTERM);
  EXPECT_TRUE(exits(daemon, 0));
}

TEST_F(Operation, AResultThatCouldNotBeSavedIsRefusedAtTheStart) {
  EXPECT_EQ(status_of("phalanxd", {scenario, "--ticks", "0", "--result", path("no/result.json")}),
            3);
  EXPECT_EQ(status_of("phalanxd", {scenario, "--ticks", "0", "--result", scenario}), 2);
  EXPECT_EQ(status_of("phalanxd", {scenario, "--ticks", "0", "--result-webhook", "nonsense"}), 2);
}

TEST_F(Operation, TheResultIsPostedAgainUntilItIsTakenAndThenAgonesIsTold) {
  const mocks::MockServer webhook(mocks::in_turn({{503}, {200}}));
  const mocks::MockServer sidecar(mocks::agones_sidecar);
  Daemon daemon({scenario, "--agones", "--result", path("result.json"), "--result-webhook",
                 webhook.url("/s3cret")},
                {"/usr/bin/env", "PHALANX_WEBHOOK_TOKEN=t0ken",
                 "AGONES_SDK_HTTP_PORT=" + std::to_string(sidecar.port())});
  sidecar.await_accepted("/ready");
  sidecar.await_accepted("/health");
  EXPECT_EQ(ask(daemon.http(), "POST /admin/stop").status, 200);
  ASSERT_TRUE(exits(daemon, 0));

  ASSERT_EQ(webhook.requests().size(), 2U);
  const mocks::Request taken = webhook.requests().back();
  EXPECT_EQ(taken.body + "\n", read_file(path("result.json")));
  EXPECT_EQ(taken.headers.at("authorization"), "Bearer t0ken");
  EXPECT_EQ(sidecar.requests().back().target, "/shutdown");
  EXPECT_GT(sidecar.requests().back().arrived_at, taken.arrived_at);
  EXPECT_THAT(daemon.err(), testing::Not(testing::AnyOf(HasSubstr("s3cret"), HasSubstr("t0ken"))));
}

TEST_F(Operation, AWebhookThatNeverTakesTheResultIsAFailure) {
  const mocks::MockServer webhook(mocks::in_turn({{500}}));
  Daemon daemon(
      {scenario, "--ticks", "0", "--result-webhook", webhook.url("/"), "--webhook-attempts", "2"});
  EXPECT_TRUE(exits(daemon, 3));
  EXPECT_EQ(webhook.requests().size(), 2U);
}

TEST_F(Operation, ASignalEndsAllInGoodOrderThoughAPeerAndTheWebhookHang) {
  const mocks::MockServer webhook(mocks::in_turn({{mocks::kStaySilent}}));
  Daemon daemon({scenario, "--record", path("match.phx"), "--result-webhook", webhook.url("/")});
  RawViewer viewer(daemon);
  viewer.await<wire::FrameData>();
  Process frozen("phalanx", {"join", daemon.tcp(), "--hashes", path("h")});
  await_lines("h", 3);
  frozen.signal(SIGSTOP);
  await_metric(daemon, "phalanx_peer_lag_ticks");

  daemon.signal(SIGTERM);
  const auto end = viewer.await<wire::MatchEnd>();
  EXPECT_EQ(end.cause, wire::EndCause::kStopped);
  EXPECT_EQ(end.detail, "the daemon is shutting down");
  EXPECT_TRUE(exits(daemon, 0));
  Process verify("phalanx", {"verify", path("match.phx")});
  EXPECT_TRUE(exits(verify, 0));
  EXPECT_EQ(verify.err(), "");
}

TEST_F(Operation, AHangUpStopsItInGoodOrderUnlessItRunsUnderNohup) {
  Daemon plain({scenario}, {"/usr/bin/env", "--default-signal=HUP"});
  Daemon detached({scenario}, {"/usr/bin/env", "nohup"});
  for (Daemon* each : {&plain, &detached}) each->signal(SIGHUP);
  ASSERT_TRUE(exits(plain, 0));
  EXPECT_EQ(plain.result("cause"), "stopped");
  detached.signal(SIGTERM);
  ASSERT_TRUE(exits(detached, 0));
  EXPECT_THAT(detached.err(), HasSubstr("stopping on SIGTERM"));
}

TEST_F(Operation, ASignalStopsItAsProcessOne) {
  const Arguments unshare{"/usr/bin/env", "unshare",      "--map-root-user",
                          "--pid",        "--mount-proc", "--kill-child"};
  Arguments trial(unshare.begin() + 1, unshare.end());
  trial.emplace_back("true");
  if (status_of(unshare.front(), trial) != 0) GTEST_SKIP() << "this system gives no PID namespace";

  Daemon outside({scenario}, unshare);
  const std::string task = std::to_string(outside.pid());
  const pid_t daemon = std::stoi(read_file("/proc/" + task + "/task/" + task + "/children"));
  const std::string pids = "NSpid:\t" + std::to_string(daemon) + "\t1\n";
  EXPECT_THAT(read_file("/proc/" + std::to_string(daemon) + "/status"), HasSubstr(pids));
  kill(daemon, SIGTERM);
  EXPECT_TRUE(exits(outside, 0));
  EXPECT_EQ(outside.result("cause"), "stopped");
}

// Tracing halts the main thread, which is the tick's, and leaves the others running.
TEST_F(Operation, HealthFailsWhileTheTickLoopIsStuck) {
  const Daemon daemon({scenario, "--stuck-timeout", "0.5"});
  if (ptrace(PTRACE_SEIZE, daemon.pid(), nullptr, nullptr) != 0)
    GTEST_SKIP() << "this system allows no tracing";
  ptrace(PTRACE_INTERRUPT, daemon.pid(), nullptr, nullptr);
  waitpid(daemon.pid(), nullptr, 0);
  wait_until("health fails", [&] { return ask(daemon.http(), "GET /healthz").status == 503; });
  ptrace(PTRACE_DETACH, daemon.pid(), nullptr, nullptr);
  wait_until("health is back", [&] { return ask(daemon.http(), "GET /healthz").status == 200; });
  wait_until("the log says why",
             [&] { return daemon.err().find("is stuck") != std::string::npos; });
}

// The hash log is a pipe that nobody reads.
TEST_F(Operation, AStuckDiskStopsItsFileButNeitherTheMatchNorTheExit) {
  ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
  const int pipe = open(path("pipe").c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
  while (write(pipe, kSmallBattle, 1) == 1) {
  }
  Daemon daemon({scenario, "--hashes", path("pipe"), "--max-disk-backlog-bytes", "1024"});
  wait_until("the file stops", [&] { return !daemon.events("output_stopped").empty(); });
  EXPECT_THAT(daemon.events("output_stopped").front(), HasSubstr("1024 bytes behind"));
  const double tick = metric(daemon, "phalanx_tick");
  wait_until("play goes on", [&] { return metric(daemon, "phalanx_tick") > tick + 5; });
  daemon.signal(SIGTERM);
  EXPECT_TRUE(exits(daemon, 3));
  close(pipe);
}

}  // namespace
}  // namespace phalanx::harness
