#pragma once

#include <memory>
#include <string>
#include <tl/expected.hpp>

#include "protocol/wire/address.h"
#include "protocol/wire/heartbeat.h"
#include "server/host/network/observer.h"

namespace phalanx::host {

inline constexpr std::size_t kMaxConnections = 768;
inline constexpr std::size_t kMaxHttpConnections = 192;

// The daemon's sockets and signals, on a thread of their own. Between `start` and `stop` any
// thread may send and close; neither waits, and a client that has gone is ignored.
class Network {
 public:
  enum class Protocol { kTcp, kHttp };

  Network();
  ~Network();

  // Gives the address that was bound.
  tl::expected<wire::Address, std::string> listen(Protocol protocol, const wire::Address& address);
  void start(NetworkObserver& observer);
  // Lets closing connections finish, for at most `patience`, and ends the thread.
  void stop(wire::Duration patience);

  void send(ClientId client, Packet packet);
  // NetworkObserver::on_frame_gone follows once the system has taken all of it.
  void send_frame(ClientId client, Packet packet);
  void resume_reading(ClientId client);
  // The client has `patience` to read what was sent and hang up.
  void close(ClientId client, wire::Duration patience);

  const Traffic& traffic() const;

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace phalanx::host
