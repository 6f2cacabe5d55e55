#include "tests/server/outbound/mocks/mock_server.h"

#include <arpa/inet.h>
#include <openssl/ssl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <optional>
#include <sstream>
#include <stdexcept>

namespace phalanx::mocks {
namespace {

using Stream = std::unique_ptr<BIO, decltype(&BIO_free_all)>;

Stream open_stream(int connection, const std::string& certificate) {
  BIO* plain = BIO_new_socket(connection, BIO_NOCLOSE);
  if (certificate.empty()) return {plain, BIO_free_all};
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> tls(SSL_CTX_new(TLS_server_method()),
                                                              SSL_CTX_free);
  SSL_CTX_use_certificate_chain_file(tls.get(), certificate.c_str());
  SSL_CTX_use_PrivateKey_file(tls.get(), certificate.c_str(), SSL_FILETYPE_PEM);
  return {BIO_push(BIO_new_ssl(tls.get(), /*client=*/0), plain), BIO_free_all};
}

// Up to and without `end`, or else `size` bytes.
std::optional<std::string> read_text(BIO* stream, const std::string& end, std::size_t size) {
  std::string text;
  while (end.empty() ? text.size() < size : !text.ends_with(end)) {
    if (BIO_read(stream, &text.append(1, '\0').back(), 1) != 1) return std::nullopt;
  }
  return text.substr(0, text.size() - end.size());
}

std::optional<Request> read_request(BIO* stream) {
  const auto head = read_text(stream, "\r\n\r\n", 0);
  if (!head) return std::nullopt;
  Request request{.arrived_at = std::chrono::steady_clock::now()};
  std::istringstream lines(*head);
  std::string version;
  lines >> request.method >> request.target >> version;
  for (std::string name; std::getline(lines >> std::ws, name, ':');) {
    for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
    std::getline(lines >> std::ws, request.headers[name], '\r');
  }
  const auto body = read_text(stream, "", std::stoul("0" + request.headers["content-length"]));
  if (!body) return std::nullopt;
  request.body = *body;
  return request;
}

}  // namespace

Responder in_turn(std::vector<Answer> answers) {
  return [answers = std::move(answers), next = std::size_t{0}](const Request&) mutable {
    return answers.at(std::min(next++, answers.size() - 1));
  };
}

Answer agones_sidecar(const Request& request) {
  if (request.target != "/ready" && request.target != "/health" && request.target != "/shutdown") {
    return {404};
  }
  if (request.method != "POST") return {405};
  const auto type = request.headers.find("content-type");
  if (type == request.headers.end() || type->second != "application/json") return {415};
  return {request.body == "{}" ? 200 : 400};
}

std::string make_certificate(const harness::Scratch& scratch, const std::string& ip_address) {
  std::string path = scratch.path(ip_address + ".pem");
  harness::Process openssl(
      "/usr/bin/env",
      {"openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=mock", "-addext",
       "subjectAltName=IP:" + ip_address, "-keyout", path, "-out", path});
  if (openssl.wait() != 0) throw std::runtime_error("openssl failed: " + openssl.err());
  return path;
}

MockServer::MockServer(std::string certificate)
    : certificate_(std::move(certificate)),
      listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  // The user's proxy must not get what is meant for a mock.
  static const int bypasses_proxies = setenv("no_proxy", "*", 1);
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));

  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof(address);
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bypasses_proxies != 0 || bind(listener_, generic, size) != 0 ||
      getsockname(listener_, generic, &size) != 0) {
    throw std::runtime_error("the mock cannot take a port");
  }
  port_ = ntohs(address.sin_port);
}

MockServer::~MockServer() {
  shutdown(listener_, SHUT_RDWR);
  if (thread_.joinable()) thread_.join();
  for (const int connection : unanswered_) close(connection);
  close(listener_);
}

void MockServer::serve(Responder responder) {
  if (listen(listener_, SOMAXCONN) != 0) throw std::runtime_error("the mock cannot listen");
  thread_ = std::thread([this, responder = std::move(responder)] {
    while (true) {
      const int connection = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
      if (connection < 0) return;
      answer(connection, responder);
    }
  });
}

void MockServer::answer(int connection, const Responder& responder) {
  Stream stream = open_stream(connection, certificate_);
  std::optional<Request> request = read_request(stream.get());
  const Answer answer = request ? responder(*request) : Answer{kHangUp};
  if (request) {
    request->answered_with = answer.status;
    const std::lock_guard lock(mutex_);
    requests_.push_back(*request);
  }
  if (answer.status > 0) {
    const std::string text =
        "HTTP/1.1 " + std::to_string(answer.status) + " Mock\r\n" +
        (answer.header.empty() ? "" : answer.header + "\r\n") +
        "Connection: close\r\nContent-Length: " + std::to_string(answer.body.size()) + "\r\n\r\n" +
        answer.body;
    BIO_write(stream.get(), text.data(), static_cast<int>(text.size()));
  }
  stream.reset();
  if (answer.status == kStaySilent) {
    unanswered_.push_back(connection);
  } else {
    close(connection);
  }
}

std::string MockServer::url(const std::string& target) const {
  return (certificate_.empty() ? "http://127.0.0.1:" : "https://127.0.0.1:") +
         std::to_string(port_) + target;
}

std::vector<Request> MockServer::requests() const {
  const std::lock_guard lock(mutex_);
  return requests_;
}

std::size_t MockServer::accepted(const std::string& target) const {
  return std::ranges::count_if(requests(), [&](const Request& request) {
    return request.target == target && request.answered_with == 200;
  });
}

void MockServer::await_requests(std::size_t count) const {
  harness::wait_until("the mock has its requests", [&] { return requests().size() >= count; });
}

void MockServer::await_accepted(const std::string& target, std::size_t count) const {
  harness::wait_until("the mock has taken " + target, [&] { return accepted(target) >= count; });
}

}  // namespace phalanx::mocks
