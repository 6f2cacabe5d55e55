#pragma once

#include <atomic>
#include <list>
#include <string>
#include <thread>

#include "tests/end_to_end/daemon/raw_socket.h"

namespace phalanx::harness {

// A bad network between one client at a time and the test's daemon, on a free loopback port.
class Relay {
 public:
  explicit Relay(std::string daemon_address);
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay();

  std::string address() const { return "127.0.0.1:" + std::to_string(port_); }
  // The size of the largest piece that the client has sent in vain.
  std::size_t largest_loss_bytes() const { return largest_loss_bytes_; }

  // Each lasts until the cut.
  void lose_what_the_client_sends() { loses_upward_ = true; }
  void lose_what_the_daemon_sends() { loses_downward_ = true; }
  // Only the client learns of it: the daemon's end stays open, as after a change of network.
  void cut();
  // As `cut`, and every new connection is closed at once until `mend`, which may name a new daemon.
  void cut_and_stay_down();
  void mend(const std::string& daemon_address = "");

 private:
  void carry(int client, const RawSocket& daemon);

  std::string daemon_address_;
  int listener_;
  std::uint16_t port_ = 0;
  std::atomic<bool> loses_upward_ = false;
  std::atomic<bool> loses_downward_ = false;
  std::atomic<bool> is_cutting_ = false;
  std::atomic<bool> is_down_ = false;
  std::atomic<std::size_t> largest_loss_bytes_ = 0;
  std::list<RawSocket> daemon_ends_;
  std::thread thread_;
};

}  // namespace phalanx::harness
