#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "tests/end_to_end/harness/process.h"

namespace phalanx::mocks {

struct Request {
  std::string method;
  std::string target;
  std::map<std::string, std::string> headers;  // by lower-case name
  std::string body;
  std::chrono::steady_clock::time_point arrived_at;
  int answered_with = 0;
};

struct Answer {
  int status = 200;
  std::string header;  // "Name: value", if any
  std::string body = "{}";
};

// Two answers that are no HTTP.
inline constexpr int kHangUp = -1;
inline constexpr int kStaySilent = -2;

using Responder = std::function<Answer(const Request&)>;

// The answers in turn, and then the last one for ever.
Responder in_turn(std::vector<Answer> answers);

// As Agones's "REST Game Server Client API" describes it: a POST of the JSON `{}` to /ready,
// /health or /shutdown. It is strict about all of that.
Answer agones_sidecar(const Request& request);

// Self-signed, in the PEM file that it returns, with its key.
std::string make_certificate(const harness::Scratch& scratch, const std::string& ip_address);

// An HTTP server on a free port of the loopback interface, which keeps what it was sent.
class MockServer {
 public:
  // Holds the port, but refuses connections until `serve`. With a certificate it speaks TLS.
  explicit MockServer(std::string certificate = "");
  explicit MockServer(Responder responder) : MockServer() { serve(std::move(responder)); }
  MockServer(const MockServer&) = delete;
  MockServer& operator=(const MockServer&) = delete;
  ~MockServer();

  void serve(Responder responder);

  std::uint16_t port() const { return port_; }
  std::string url(const std::string& target) const;
  std::vector<Request> requests() const;
  // How many for this target it answered with 200.
  std::size_t accepted(const std::string& target) const;
  void await_requests(std::size_t count) const;
  void await_accepted(const std::string& target, std::size_t count = 1) const;

 private:
  void answer(int connection, const Responder& responder);

  std::string certificate_;
  int listener_;
  std::uint16_t port_ = 0;
  mutable std::mutex mutex_;
  std::vector<Request> requests_;
  std::vector<int> unanswered_;
  std::thread thread_;
};

}  // namespace phalanx::mocks
