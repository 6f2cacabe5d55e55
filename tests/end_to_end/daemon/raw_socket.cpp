#include "tests/end_to_end/daemon/raw_socket.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>

#include "protocol/wire/address.h"

namespace phalanx::harness {
namespace {

int http_status_in(const std::string& answer) {
  const std::string start = "HTTP/1.1 ";
  return answer.starts_with(start) ? std::stoi(answer.substr(start.size(), 3)) : 0;
}

}  // namespace

RawSocket::RawSocket(const std::string& address)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval patience{.tv_sec = kPatience.count()};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
  const sockaddr_in target{.sin_family = AF_INET,
                           .sin_port = htons(wire::parse_address(address).value().port),
                           .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&target), sizeof(target)) != 0) {
    close(socket_);
    throw std::runtime_error("cannot connect to " + address);
  }
}

RawSocket::~RawSocket() { close(socket_); }

bool RawSocket::write(const std::string& bytes) const {
  return send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) ==
         static_cast<ssize_t>(bytes.size());
}

std::string RawSocket::read_some() const {
  std::array<char, 1 << 14> buffer{};
  const ssize_t size = recv(socket_, buffer.data(), buffer.size(), 0);
  if (size < 0 && errno == EAGAIN) throw std::runtime_error("the daemon said nothing");
  return {buffer.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

std::string RawSocket::read_until(const std::string& marker) const {
  std::string bytes;
  while (marker.empty() || bytes.find(marker) == std::string::npos) {
    const std::string more = read_some();
    if (more.empty()) break;
    bytes += more;
  }
  return bytes;
}

std::string upgrade_request(const std::string& headers) {
  return "GET /stream HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
         "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" +
         headers + "\r\n";
}

int RawSocket::upgrade(const std::string& headers) const {
  write(upgrade_request(headers));
  // A byte at a time, so as to leave whatever follows the header.
  std::string header;
  for (char c = 0; !header.ends_with("\r\n\r\n") && recv(socket_, &c, 1, 0) == 1;) header += c;
  return http_status_in(header);
}

std::string RawSocket::verdict() {
  for (;;) {
    while (const auto message = decoder_.next().value()) {
      if (std::holds_alternative<wire::Welcome>(*message)) return "welcome";
      if (std::holds_alternative<wire::Pong>(*message)) return "pong";
      if (const auto* goodbye = std::get_if<wire::Goodbye>(&*message)) {
        return std::string(name_of(goodbye->reason));
      }
    }
    const std::string more = read_some();
    if (more.empty()) return "closed";
    decoder_.feed({reinterpret_cast<const std::uint8_t*>(more.data()), more.size()});
  }
}

std::string RawSocket::greet(wire::Hello hello) {
  hello.role = wire::Role::kThin;
  write(bytes_of(hello));
  return verdict();
}

std::string bytes_of(const wire::Message& message) {
  const wire::Bytes bytes = wire::encode(message);
  return {bytes.begin(), bytes.end()};
}

std::string websocket_frame(const wire::Bytes& payload) {
  const std::size_t size = payload.size();
  std::string head{'\x82', static_cast<char>(0x80 + std::min<std::size_t>(size, 126))};
  if (size >= 126) head += {static_cast<char>(size >> 8), static_cast<char>(size)};
  return head + std::string(4, '\0') + std::string(payload.begin(), payload.end());
}

HttpAnswer ask(const std::string& address, const std::string& request, const std::string& headers,
               const std::string& body) {
  const RawSocket socket(address);
  socket.write(request + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + headers +
               "\r\n" + body);
  HttpAnswer answer{.text = socket.read_until()};
  answer.status = http_status_in(answer.text);
  if (answer.status != 0) answer.body = answer.text.substr(answer.text.find("\r\n\r\n") + 4);
  return answer;
}

double metric(const Daemon& daemon, const std::string& series) {
  for (const std::string& line : lines_of(ask(daemon.http(), "GET /metrics").body)) {
    if (line.starts_with(series + " ")) return std::stod(line.substr(series.size()));
  }
  throw std::runtime_error("there is no metric " + series);
}

void await_metric(const Daemon& daemon, const std::string& series) {
  wait_until(series + " is above zero", [&] { return metric(daemon, series) > 0; });
}

}  // namespace phalanx::harness
