#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <variant>

#include "client/connection/connection.h"
#include "client/resumable/endpoint.h"
#include "client/session/unanswered_orders.h"

namespace phalanx::client {

inline constexpr wire::Duration kDefaultReconnectTimeout = std::chrono::minutes(1);
inline constexpr std::chrono::milliseconds kMaxReconnectTimeout = std::chrono::hours(24);

// From now until Reconnected, or a failure, it is trying to connect again.
struct Disconnected {
  std::string cause;
};

// A new Welcome comes next. Go on with a new session, and send its messages, from its Hello on.
struct Reconnected {
  std::uint32_t tick = 0;
  bool has_daemon_restarted = false;
  std::size_t orders_sent = 0;  // that had not arrived
};

using ConnectionEvent = std::variant<wire::Message, Disconnected, Reconnected, LostOrder>;

// A client's connection to its daemon, which can outlast the socket: after a loss it connects
// again, takes the seats back, and sends the orders that never arrived. Like a Connection, it has
// no thread.
class ResumableConnection {
 public:
  // With no `reconnect_timeout`, a loss is the end. See Connection::open for `should_give_up`.
  ResumableConnection(Endpoint endpoint, std::optional<wire::Duration> reconnect_timeout,
                      std::function<bool()> should_give_up = nullptr);

  // The first connection, which is tried only once.
  tl::expected<void, std::string> open();

  // Never blocks. Without a connection, orders and the latest request of each kind wait for the
  // next. Anything else belongs to the old session, and is dropped.
  void send(wire::Message message);

  // Nothing if no event came within `patience`, or after one try to connect, which may take longer.
  tl::expected<std::optional<ConnectionEvent>, std::string> receive(wire::Duration patience);

  // As Connection's.
  void interrupt();
  void close();

  // Over all its connections.
  std::uint64_t bytes_received() const;
  std::optional<wire::Duration> round_trip() const;

 private:
  // Each may have been lost on its way, but for a pause, which must not be asked for twice.
  struct Requests {
    std::optional<wire::SetReady> readiness;
    std::optional<wire::CloseOrders> closed_orders;
    std::optional<wire::SetPaused> unsent_pause;
  };

  void replace_connection(std::optional<Connection> next);
  void greet(wire::Hello hello);
  // False for a message that belongs to one session only.
  bool keep_for_next_connection(wire::Message& message);
  std::size_t send_unsent_orders();

  tl::expected<void, std::string> read(wire::Duration patience);
  void handle(wire::Message message);
  void resume(wire::Welcome welcome);
  void note_loss(const std::string& cause);
  void try_again();

  bool may_reconnect() const { return reconnect_timeout_ && run_id_ && !has_match_ended_; }
  bool is_reconnecting() const { return give_up_at_.has_value(); }
  bool is_out_of_time() const;

  const Endpoint endpoint_;
  const std::optional<wire::Duration> reconnect_timeout_;
  const std::function<bool()> should_give_up_;

  std::mutex interrupt_mutex_;  // held to replace the connection
  std::optional<Connection> connection_;
  std::uint64_t earlier_bytes_ = 0;
  std::deque<ConnectionEvent> events_;

  std::optional<wire::Hello> hello_;
  std::optional<std::uint32_t> run_id_;  // of the last Welcome
  bool has_match_ended_ = false;
  UnansweredOrders orders_;
  Requests requests_;

  // From a loss until the next Welcome, since a proxy may accept connections for a daemon that has
  // gone.
  std::optional<wire::Instant> give_up_at_;
  std::string last_failure_;
  // A caller on other threads goes on answering an old connection until it starts its new session.
  int sessions_behind_ = 0;
};

}  // namespace phalanx::client
