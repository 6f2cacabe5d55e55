#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "protocol/wire/heartbeat.h"
#include "server/host/network/remote.h"

namespace phalanx::host {

// A TLS handshake takes up to a few milliseconds of the network's thread, which every player needs.
inline constexpr wire::Duration kTlsHandshakeInterval = std::chrono::milliseconds(10);

struct PendingHandshake {
  std::function<bool()> is_closed;
  // One of these is called, the second if the connection has closed before its turn.
  std::function<void()> start;
  std::function<void()> abandon;
};

// Starts handshakes no closer together than the interval. Addresses take turns, so a flood from one
// delays the others by one turn. An address's newest goes first, since it is the least likely to
// have been given up. It does no I/O.
class HandshakeQueue {
 public:
  void add(const IpAddress& group, PendingHandshake handshake);
  // Starts one if it is time. Gives the time to call it again, unless none is waiting.
  std::optional<wire::Instant> advance(wire::Instant now);

 private:
  void remove_closed();

  // No more than there may be connections.
  std::map<IpAddress, std::vector<PendingHandshake>> waiting_;
  IpAddress last_group_{};
  wire::Instant next_start_;
};

}  // namespace phalanx::host
