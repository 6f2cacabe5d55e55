#pragma once

#include <memory>
#include <string>
#include <tl/expected.hpp>

#include "protocol/wire/address.h"
#include "server/host/network/limits.h"
#include "server/host/network/observer.h"
#include "server/host/network/tls_identity.h"

namespace phalanx::host {

// The daemon's sockets, on a thread of their own. Between `welcome` and `stop` any thread may send
// and close; neither waits, and a client that has gone is ignored.
class Network {
 public:
  enum class Protocol { kTcp, kHttp };

  explicit Network(ConnectionLimits limits, TlsIdentity tls = nullptr);
  ~Network();

  // Gives the address that was bound.
  tl::expected<wire::Address, std::string> listen(Protocol protocol, const wire::Address& address);
  // Serves HTTP from now on.
  void start(RequestHandler& handler);
  // Takes clients from now on. Until then they wait in the system's queue.
  void welcome(ClientObserver& observer);
  // Closes the clients of that observer, and returns once it will hear no more. The ports stay
  // open, for the next `welcome`.
  void part_with_clients();
  // Lets closing connections finish, for at most `patience`, and ends the thread.
  void stop(wire::Duration patience);

  void send(ClientId client, Packet packet);
  // ClientObserver::on_frame_gone follows once the system has taken all of it.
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
