#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "protocol/wire/codec.h"
#include "tests/end_to_end/daemon/fixture.h"

namespace phalanx::harness {
namespace {

using ::testing::StartsWith;

// A connection to one of the test daemon's ports, for bytes that no client of ours would send.
class RawSocket {
 public:
  explicit RawSocket(const std::string& address) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    const sockaddr_in target{.sin_family = AF_INET,
                             .sin_port = htons(wire::parse_address(address).value().port),
                             .sin_addr = {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&target), sizeof(target)), 0);
  }
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;
  ~RawSocket() { close(socket_); }

  void write(const std::string& bytes) const {
    send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  // All that has come by the time that `marker` does, or by the end if there is none.
  std::string read_until(const std::string& marker = "") const {
    std::string bytes;
    std::array<char, 1 << 14> buffer{};
    while (marker.empty() || bytes.find(marker) == std::string::npos) {
      const ssize_t size = recv(socket_, buffer.data(), buffer.size(), 0);
      if (size <= 0) break;
      bytes.append(buffer.data(), size);
    }
    return bytes;
  }

 private:
  int socket_;
};

// A short binary message, masked with zeros.
std::string websocket_frame(const wire::Bytes& payload) {
  const std::string head{'\x82', static_cast<char>(0x80 + payload.size()), 0, 0, 0, 0};
  return head + std::string(payload.begin(), payload.end());
}

class Http : public DaemonTest {
 protected:
  std::string request(const std::string& line) const {
    const RawSocket socket(daemon.http());
    socket.write(line + " HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n");
    return socket.read_until();
  }

  static void upgrade(const RawSocket& socket) {
    socket.write(
        "GET /stream HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
    EXPECT_THAT(socket.read_until("\r\n\r\n"), StartsWith("HTTP/1.1 101"));
  }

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

TEST_F(Http, MetricsFollowTheMatch) {
  const RawViewer viewer(daemon);
  wait_until("the metrics show the viewer and a tick", [this] {
    const std::string page = request("GET /metrics");
    return page.find("phalanx_clients{role=\"thin\"} 1") != std::string::npos &&
           page.find("phalanx_tick_duration_seconds_count 0") == std::string::npos;
  });
  EXPECT_THAT(request("GET /metrics"), HasSubstr("phalanx_desyncs_total 0"));
}

TEST_F(Http, TheWebSocketSpeaksTheSameMessagesAndNamesABadOne) {
  const RawSocket socket(daemon.http());
  upgrade(socket);
  socket.write(websocket_frame(wire::encode(wire::Hello{.role = wire::Role::kThin})));
  EXPECT_THAT(socket.read_until("blue"), HasSubstr("blue"));
  socket.write(websocket_frame({1, 2, 3}));
  EXPECT_THAT(socket.read_until("not a Phalanx message"), HasSubstr("not a Phalanx message"));
}

TEST_F(Http, ABrowserAtTheWrongPortIsTurnedAwayAndTheMatchGoesOn) {
  const RawSocket socket(daemon.tcp());
  socket.write("GET / HTTP/1.1\r\n\r\n");
  EXPECT_THAT(socket.read_until(), HasSubstr("the limit is 8388608"));
  RawViewer viewer(daemon);
  EXPECT_FALSE(viewer.await<wire::FrameData>().payload.empty());
}

}  // namespace
}  // namespace phalanx::harness
