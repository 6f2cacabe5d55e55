#include "tests/end_to_end/daemon/relay.h"

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace phalanx::harness {

Relay::Relay(std::string daemon_address)
    : daemon_address_(std::move(daemon_address)),
      listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof(address);
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_, generic, size) != 0 || getsockname(listener_, generic, &size) != 0 ||
      listen(listener_, SOMAXCONN) != 0) {
    throw std::runtime_error("the relay cannot take a port");
  }
  port_ = ntohs(address.sin_port);
  thread_ = std::thread([this] {
    for (int client = 0; (client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
      try {
        if (!is_down_) carry(client, daemon_ends_.emplace_back(daemon_address_));
      } catch (const std::runtime_error&) {
        // The daemon has gone, and the client finds its connection closed.
      }
      close(client);
      loses_upward_ = loses_downward_ = is_cutting_ = false;
    }
  });
}

Relay::~Relay() {
  shutdown(listener_, SHUT_RDWR);
  is_cutting_ = true;
  thread_.join();
  close(listener_);
}

void Relay::cut() {
  is_cutting_ = true;
  wait_until("the connection is cut", [this] { return !is_cutting_; });
}

void Relay::cut_and_stay_down() {
  is_down_ = true;
  cut();
}

void Relay::mend(const std::string& daemon_address) {
  if (!daemon_address.empty()) daemon_address_ = daemon_address;
  is_down_ = false;
}

void Relay::carry(int client, const RawSocket& daemon) {
  constexpr int kPollMs = 10;
  std::array<pollfd, 2> ends{{{client, POLLIN}, {daemon.descriptor(), POLLIN}}};
  std::array<char, 1 << 14> buffer{};
  while (!is_cutting_) {
    if (poll(ends.data(), ends.size(), kPollMs) <= 0) continue;
    for (const bool is_upward : {true, false}) {
      const pollfd& from = ends.at(is_upward ? 0 : 1);
      if (from.revents == 0) continue;
      const ssize_t size = recv(from.fd, buffer.data(), buffer.size(), 0);
      if (size <= 0) return;
      if (is_upward && loses_upward_) {
        largest_loss_bytes_ = std::max<std::size_t>(largest_loss_bytes_, size);
      } else if (is_upward || !loses_downward_) {
        send(ends.at(is_upward ? 1 : 0).fd, buffer.data(), size, MSG_NOSIGNAL);
      }
    }
  }
}

}  // namespace phalanx::harness
