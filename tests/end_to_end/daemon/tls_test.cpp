#include <list>

#include "client/tls/tls.h"
#include "tests/end_to_end/daemon/raw_socket.h"
#include "tests/end_to_end/daemon/tls_fixture.h"

namespace phalanx::harness {
namespace {

class TlsSocket {
 public:
  TlsSocket(const std::string& address, const std::string& authority)
      : socket_(address),
        tls_(client::start_tls_session("127.0.0.1", read_file(authority)).value()) {
    for (take(""); !tls_->is_established();) take(socket_.read_some());
  }

  // Gives all that has come by the time that `marker` does.
  std::string exchange(const std::string& request, const std::string& marker) {
    tls_->encrypt(wire::Bytes(request.begin(), request.end()));
    std::string answer = take("");
    while (answer.find(marker) == std::string::npos) {
      const std::string more = socket_.read_some();
      if (more.empty()) break;
      answer += take(more);
    }
    return answer;
  }

 private:
  std::string take(const std::string& received) {
    const wire::Bytes plain = tls_->decrypt(wire::Bytes(received.begin(), received.end())).value();
    const wire::Bytes output = tls_->take_output();
    socket_.write({output.begin(), output.end()});
    return {plain.begin(), plain.end()};
  }

  RawSocket socket_;
  std::unique_ptr<client::TlsSession> tls_;
};

using Tls = TlsTest;

TEST_F(Tls, APeerAndAThinClientPlayToTheEndByAddressAndByName) {
  Daemon daemon(serving({"--wait-for", "2", "--pace", "lockstep"}));
  const std::string port = daemon.tcp().substr(daemon.tcp().find(':'));
  Process peer("phalanx", {"join", "tls://" + daemon.tcp(), "--ca-file", authority, "--seat", "red",
                           "--bot", "--json"});
  Process viewer("phalanx", {"watch", "tls://localhost" + port, "--ca-file", authority, "--json"});
  for (Process* each : std::vector<Process*>{&peer, &viewer, &daemon}) ASSERT_TRUE(exits(*each, 0));
  EXPECT_EQ(peer.result("state_hash"), daemon.result("state_hash"));
  EXPECT_EQ(viewer.result("ticks"), daemon.result("ticks"));
  EXPECT_EQ(viewer.result("winner"), "red");
}

TEST_F(Tls, AWrongNameAnExpiredCertificateAndAnUnknownAuthorityAreEachRefused) {
  const auto refusal_by = [&](const Daemon& daemon, const std::string& host,
                              const Arguments& trust) {
    Arguments arguments{"join", "tls://" + host + daemon.tcp().substr(daemon.tcp().find(':'))};
    arguments.insert(arguments.end(), trust.begin(), trust.end());
    Process peer("phalanx", arguments);
    EXPECT_TRUE(exits(peer, 3));
    EXPECT_THAT(daemon.err(), testing::Not(HasSubstr("joined")));
    return peer.err();
  };
  const Arguments ours{"--ca-file", authority};
  const Daemon good(serving());
  certify("DNS:game.example");
  const Daemon misnamed(serving());
  EXPECT_THAT(refusal_by(misnamed, "localhost", ours), HasSubstr("hostname mismatch"));
  EXPECT_THAT(refusal_by(misnamed, "127.0.0.1", ours), HasSubstr("IP address mismatch"));
  certify("IP:127.0.0.1", "-1");
  EXPECT_THAT(refusal_by(Daemon(serving()), "127.0.0.1", ours), HasSubstr("has expired"));

  EXPECT_THAT(refusal_by(good, "127.0.0.1", {"--ca-file", make_foreign_authority()}),
              HasSubstr("issuer"));
  EXPECT_THAT(refusal_by(good, "127.0.0.1", {}), HasSubstr("issuer"));
  EXPECT_THAT(refusal_by(Daemon({scenario}), "127.0.0.1", ours), HasSubstr("does not speak TLS"));
}

TEST_F(Tls, TheHttpPortServesItsRoutesAndTheWebSocket) {
  const Daemon daemon(serving());
  TlsSocket socket(daemon.http(), authority);
  EXPECT_THAT(socket.exchange("GET /admin/status HTTP/1.1\r\nHost: localhost\r\n\r\n", "clients"),
              HasSubstr("200 OK"));
  ASSERT_THAT(socket.exchange(upgrade_request(), "\r\n\r\n"), HasSubstr("101 Switching"));
  EXPECT_THAT(socket.exchange(websocket_frame(wire::encode(wire::Hello{.role = wire::Role::kThin})),
                              "blue"),
              HasSubstr("blue"));
}

TEST_F(Tls, WithoutItOnlyProbesAndMetricsAreAnsweredAndOthersAreToldWhy) {
  const Daemon daemon(serving());
  for (const char* route : {"GET /healthz", "GET /readyz", "GET /metrics"}) {
    EXPECT_EQ(ask(daemon.http(), route).status, 200) << route;
  }
  for (const char* route : {"GET /", "POST /admin/stop"}) {
    EXPECT_THAT(ask(daemon.http(), route).body, HasSubstr("use https://")) << route;
  }
  EXPECT_EQ(RawSocket(daemon.http()).upgrade(), 400);
  Process peer("phalanx", {"join", daemon.tcp()});
  EXPECT_TRUE(exits(peer, 2));
  EXPECT_THAT(peer.err(), HasSubstr("connect to tls://"));
}

const std::string kStartOfAHandshake("\x16\x03\x01\x02\x00\x01", 6);

// They could stall for longer than this test's patience, and are more than either port takes.
TEST_F(Tls, StalledHandshakesDelayNobody) {
  const Daemon daemon(
      serving({"--handshake-timeout=600", "--max-connections=8", "--max-http-connections=8",
               "--wait-for=1", "--ticks=3", "--linger=600"}));
  std::list<RawSocket> stalled;
  for (int count = 0; count < 12; ++count) {
    for (const std::string& port : {daemon.tcp(), daemon.http()})
      stalled.emplace_back(port).write(kStartOfAHandshake);
  }
  EXPECT_EQ(ask(daemon.http(), "GET /healthz").status, 200);
  EXPECT_THAT(TlsSocket(daemon.http(), authority).exchange("GET /healthz HTTP/1.1\r\n\r\n", "ok\n"),
              HasSubstr("200 OK"));
  EXPECT_EQ(status_of("phalanx", {"join", "tls://" + daemon.tcp(), "--ca-file", authority}), 0);
}

// Load can only make it slower.
TEST_F(Tls, AFloodOfHandshakesIsAnsweredAtAHundredASecondOverBothPorts) {
  constexpr int kHandshakes = 41;
  const Daemon daemon(serving({"--handshake-timeout=600"}));
  const auto session = client::start_tls_session("127.0.0.1", read_file(authority)).value();
  ASSERT_TRUE(session->decrypt({}));
  const wire::Bytes client_hello = session->take_output();

  const auto start = std::chrono::steady_clock::now();
  std::list<RawSocket> flood;
  for (int count = 0; count < kHandshakes; ++count) {
    flood.emplace_back(count % 2 == 0 ? daemon.tcp() : daemon.http())
        .write({client_hello.begin(), client_hello.end()});
  }
  for (const RawSocket& socket : flood) EXPECT_TRUE(socket.read_some().starts_with('\x16'));
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(400));
}

TEST_F(Tls, AStalledHandshakeIsClosedAfterTheHandshakeTimeout) {
  const Daemon daemon(serving({"--handshake-timeout=0.2"}));
  for (const std::string& port : {daemon.tcp(), daemon.http()}) {
    const RawSocket stalled(port);
    stalled.write(kStartOfAHandshake);
    EXPECT_EQ(stalled.read_until(), "");
  }
}

TEST_F(Tls, BadFilesAndFlagsAreRefusedByName) {
  const auto refusal = [](const std::string& program, const Arguments& arguments) {
    Process process(program, arguments);
    EXPECT_TRUE(exits(process, 2));
    return process.err();
  };
  const auto daemon_refusal = [&](Arguments arguments) {
    arguments.insert(arguments.end(),
                     {scenario, "--ticks=0", "--listen=127.0.0.1:0", "--http=127.0.0.1:0"});
    return refusal("phalanxd", arguments);
  };
  EXPECT_THAT(daemon_refusal({"--tls-cert", authority}), HasSubstr("go together"));
  EXPECT_THAT(daemon_refusal({"--tls-cert", authority, "--tls-key", path("none")}),
              HasSubstr("none: no such file"));
  EXPECT_THAT(daemon_refusal({"--tls-cert", scenario, "--tls-key", path("ours/key.pem")}),
              HasSubstr("PEM certificate"));
  EXPECT_THAT(daemon_refusal({"--tls-cert", authority, "--tls-key", path("ours/key.pem")}),
              HasSubstr("not the private key"));

  const Daemon daemon({scenario});
  EXPECT_THAT(refusal("phalanx", {"join", daemon.tcp(), "--ca-file", authority}),
              HasSubstr("tls://"));
  EXPECT_THAT(refusal("phalanx", {"watch", "tls://" + daemon.tcp(), "--ca-file", scenario}),
              HasSubstr("PEM certificates"));
}

}  // namespace
}  // namespace phalanx::harness
