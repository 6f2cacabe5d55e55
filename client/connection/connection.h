#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "client/connection/tls_session.h"
#include "protocol/wire/address.h"
#include "protocol/wire/heartbeat.h"
#include "protocol/wire/messages.h"

namespace phalanx::client {

// A client's TCP connection to a daemon. It has no thread: bytes move, and heartbeats are sent
// and answered, inside its calls, so call `receive` at least every few seconds.
class Connection {
 public:
  // Keeps trying a closed port for two seconds, since scripts start daemon and clients together.
  // It asks `should_give_up` twenty times a second, but for while a name is being resolved.
  // With TLS it returns only after the handshake, so nothing is sent to an impostor.
  static tl::expected<Connection, std::string> open(
      const wire::Address& address, const std::function<bool()>& should_give_up = nullptr,
      std::unique_ptr<TlsSession> tls = nullptr);

  Connection(Connection&&) noexcept;
  Connection& operator=(Connection&&) noexcept;
  ~Connection();

  // Never blocks. A failure shows in `receive`, after the messages that came before it.
  void send(const wire::Message& message);

  // The next message other than a heartbeat, or nothing if none came within `patience`.
  // Fails once the connection is closed, damaged or silent for too long.
  tl::expected<std::optional<wire::Message>, std::string> receive(wire::Duration patience);

  // Makes the present `receive`, or else the next, return without waiting. Unlike the rest, any
  // thread may call it at any time.
  void interrupt();

  // Sends what is queued and waits briefly for the daemon to close its end.
  void close();

  std::uint64_t bytes_received() const;
  // Nothing until the first heartbeat has been answered, after about a second.
  std::optional<wire::Duration> round_trip() const;

 private:
  class Socket;
  explicit Connection(std::unique_ptr<Socket> socket);

  std::unique_ptr<Socket> socket_;
};

}  // namespace phalanx::client
