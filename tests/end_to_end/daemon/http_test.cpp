#include "tests/end_to_end/daemon/fixture.h"
#include "tests/end_to_end/daemon/raw_socket.h"

namespace phalanx::harness {
namespace {

using ::testing::StartsWith;

class Http : public DaemonTest {
 protected:
  std::string request(const std::string& line) const { return ask(daemon.http(), line).text; }

  Daemon daemon{{scenario}};
};

TEST_F(Http, ProbesAnswerAndWhatIsNotThereIsSaidSo) {
  EXPECT_THAT(request("GET /healthz"), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(request("GET /readyz?verbose"), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(request("HEAD /healthz"), ::testing::EndsWith("\r\n\r\n"));
  EXPECT_THAT(request("GET /nothing"), StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(request("GET /stream"), StartsWith("HTTP/1.1 426"));
  EXPECT_THAT(request("POST /healthz"), StartsWith("HTTP/1.1 405"));
  EXPECT_THAT(request("GET /?seat=red"), HasSubstr("text/html"));
}

TEST_F(Http, MetricsFollowTheMatchAndPassPromtool) {
  const RawViewer deaf(daemon, {.frame_window = 1});
  const Process peer("phalanx", {"join", daemon.tcp()});
  for (const char* series :
       {R"(phalanx_clients{role="thin"})", R"(phalanx_clients{role="peer"})", "phalanx_tick",
        "phalanx_tick_duration_seconds_sum",
        R"(phalanx_tick_phase_duration_seconds_sum{phase="grid"})",
        R"(phalanx_tick_phase_duration_seconds_sum{phase="hashes"})",
        "phalanx_tick_cpu_seconds_total", "phalanx_frames_total",
        R"(phalanx_dropped_frames_total{cause="slow_viewer"})", "phalanx_sent_bytes_total",
        "phalanx_received_bytes_total", R"(phalanx_match_phase{phase="playing"})"}) {
    await_metric(daemon, series);
  }
  EXPECT_EQ(metric(daemon, "phalanx_units"), 60);
  EXPECT_EQ(metric(daemon, "phalanx_desyncs_total"), 0);

  const std::string page = scratch.write("metrics", ask(daemon.http(), "GET /metrics").body);
  Process promtool("/bin/sh", {"-c", R"(promtool check metrics <"$0")", page});
  EXPECT_TRUE(exits(promtool, 0));
}

TEST_F(Http, TheWebSocketRefusesAForeignPage) {
  EXPECT_EQ(RawSocket(daemon.http()).upgrade("Origin: http://localhost\r\n"), 101);
  EXPECT_EQ(RawSocket(daemon.http()).upgrade("Origin: https://lobby.example\r\n"), 403);
  EXPECT_EQ(metric(daemon, R"(phalanx_disconnects_total{reason="origin_refused"})"), 1);

  const Daemon friendly({scenario, "--allow-origin", "https://lobby.example"});
  EXPECT_EQ(RawSocket(friendly.http()).upgrade("Origin: https://lobby.example\r\n"), 101);
}

TEST_F(Http, ARequestHasALimitOnItsHeaderAndItsBody) {
  const auto status_with = [this](std::size_t cookie_bytes, std::size_t body_bytes) {
    return ask(daemon.http(), "GET /healthz",
               "Cookie: " + std::string(cookie_bytes, 'c') +
                   "\r\nContent-Length: " + std::to_string(body_bytes) + "\r\n",
               std::string(body_bytes, 'b'))
        .status;
  };
  EXPECT_EQ(status_with((32 << 10) - 128, 4096), 200);
  EXPECT_EQ(status_with(33 << 10, 0), 0);
  EXPECT_EQ(status_with(1, 4097), 0);
}

TEST_F(Http, TheWebSocketSpeaksTheSameMessagesAndNamesABadOne) {
  const RawSocket socket(daemon.http());
  ASSERT_EQ(socket.upgrade(), 101);
  socket.write(websocket_frame(wire::encode(wire::Hello{.role = wire::Role::kThin})));
  EXPECT_THAT(socket.read_until("blue"), HasSubstr("blue"));
  socket.write(websocket_frame({1, 2, 3}));
  EXPECT_THAT(socket.read_until("not a Phalanx message"), HasSubstr("not a Phalanx message"));
}

TEST_F(Http, ABrowserAtTheWrongPortIsTurnedAwayAndTheMatchGoesOn) {
  const RawSocket socket(daemon.tcp());
  socket.write("GET / HTTP/1.1\r\n\r\n");
  EXPECT_THAT(socket.read_until(), HasSubstr("the limit is 65536"));
  RawViewer viewer(daemon);
  EXPECT_FALSE(viewer.await<wire::FrameData>().payload.empty());
}

}  // namespace
}  // namespace phalanx::harness
