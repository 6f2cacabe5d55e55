#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <vector>

#include "protocol/wire/codec.h"
#include "protocol/wire/heartbeat.h"
#include "server/host/network/remote.h"

namespace phalanx::host {

inline constexpr std::size_t kDefaultConnectionsPerAddress = 64;
// What a client may send before it is let in.
inline constexpr std::size_t kMaxHelloBytes = std::size_t{64} << 10;
inline constexpr std::size_t kMaxMessagesBeforeHello = 64;
// Refused connections that are given time to read why. They count toward no other limit.
inline constexpr std::size_t kMaxRefusedConnections = 128;

// docs/operations.md says what happens at each of these.
struct ConnectionLimits {
  std::size_t max_connections = 768;
  // If none is given it is the default, and loopback is exempt.
  std::optional<std::size_t> max_connections_per_address;
  std::size_t max_http_connections = 256;
  std::size_t max_http_requests_per_second = 100;  // for each address
  std::vector<Subnet> trusted_proxies;
  wire::Duration handshake_timeout = std::chrono::seconds(10);

  std::size_t max_message_bytes = wire::kMaxClientMessageBytes;
  std::size_t max_outbox_bytes = std::size_t{64} << 20;

  // How fast one connection is read. A second's worth may come at once.
  bool throttles = true;
  std::size_t max_messages_per_second = 4096;
  std::size_t max_bytes_per_second = std::size_t{16} << 20;
};

}  // namespace phalanx::host
