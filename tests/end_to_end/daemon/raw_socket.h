#pragma once

#include <string>

#include "protocol/wire/codec.h"
#include "protocol/wire/stream_decoder.h"
#include "tests/end_to_end/harness/process.h"

namespace phalanx::harness {

// A connection to one of the test daemon's ports, for bytes that no client of ours would send.
class RawSocket {
 public:
  // Only the address's port counts: the host is always loopback.
  explicit RawSocket(const std::string& address);
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;
  ~RawSocket();

  int descriptor() const { return socket_; }

  // False once the daemon has closed its end.
  bool write(const std::string& bytes) const;
  // Empty at the end.
  std::string read_some() const;
  // All that has come by the time that `marker` does, or by the end if there is none.
  std::string read_until(const std::string& marker = "") const;

  // Asks for the WebSocket, and gives the answer's status. Each header ends in CRLF.
  int upgrade(const std::string& headers = "") const;

  // Reads on to the next Welcome, Pong or Goodbye, and gives "welcome", "pong", the Goodbye's
  // reason, or "closed".
  std::string verdict();
  std::string greet(wire::Hello hello = {});

 private:
  int socket_;
  wire::StreamDecoder decoder_{wire::kMaxServerMessageBytes};
};

std::string upgrade_request(const std::string& headers = "");
std::string bytes_of(const wire::Message& message);
// One binary message, masked with zeros.
std::string websocket_frame(const wire::Bytes& payload);

struct HttpAnswer {
  int status = 0;  // 0 if none came
  std::string text;
  std::string body;
};

// `request` is as in "GET /healthz".
HttpAnswer ask(const std::string& address, const std::string& request,
               const std::string& headers = "", const std::string& body = "");

// `series` is a name with its labels.
double metric(const Daemon& daemon, const std::string& series);
// Until it is above zero.
void await_metric(const Daemon& daemon, const std::string& series);

}  // namespace phalanx::harness
