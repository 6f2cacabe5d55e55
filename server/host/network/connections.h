#pragma once

#include <map>
#include <memory>

#include "server/host/network/link.h"

namespace phalanx::host {

// Every link, from its opening to its end: the limits on how many there are, and the handshake.
// Only a client whose Hello the request handler accepts is shown to the observer. At a limit, a
// newcomer takes the place of a connection that has not said Hello, so idle ones cannot lock
// players out.
class Connections final : private LinkOwner {
 public:
  Connections(const ConnectionLimits& limits, RequestHandler& handler, ClientObserver& observer,
              Traffic& traffic, wire::Instant now);

  void adopt(const Remote& remote, const LinkFactory& make_link, wire::Instant now);
  // Call it a few times a second.
  void sweep(wire::Instant now);
  // Tells all who are still there that the daemon is going.
  void close_all(wire::Instant deadline);

  // Closes every client of the present observer, which hears no more. Until there is another, a
  // Hello is refused.
  void part_with_observer(wire::Instant deadline);
  void set_observer(ClientObserver& observer) { observer_ = &observer; }

  // Null once it has gone.
  Link* find(ClientId client);
  bool empty() const { return entries_.empty(); }

 private:
  enum class State { kHandshaking, kClient, kRefused };

  struct Entry {
    std::shared_ptr<Link> link;
    Remote remote;
    wire::Instant opened_at;
    State state = State::kHandshaking;
    std::size_t messages = 0;
  };

  void on_message(ClientId client, wire::Message message) override;
  void on_reading_paused(ClientId client) override { observer_->on_reading_paused(client); }
  void on_frame_gone(ClientId client) override;
  void on_failure(ClientId client, wire::Goodbye cause) override;

  void handle_hello(ClientId client, Entry& entry, wire::Message message);
  void enforce_limits(const Remote& newcomer);
  void refuse(Entry& entry, const wire::Goodbye& cause);
  void remove_finished();

  const ConnectionLimits& limits_;
  RequestHandler& handler_;
  ClientObserver* observer_;  // null only while every client's link is closing
  Traffic& traffic_;

  std::map<ClientId, Entry> entries_;  // oldest first
  std::uint32_t last_client_ = 0;
  wire::Instant now_;
  wire::Instant swept_at_;
};

}  // namespace phalanx::host
