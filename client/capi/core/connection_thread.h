#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "client/connection/connection.h"

namespace phalanx::capi {

struct ReceivedMessage {
  wire::Message message;
  wire::Instant time;
  std::size_t bytes = 0;
};

// A connection with a thread of its own, which resolves, connects, reads, writes and keeps up the
// heartbeat. Any thread may call it. The last message to arrive is always a Goodbye: the daemon's,
// the one that was sent, or one that tells how the connection was lost.
class ConnectionThread {
 public:
  static std::shared_ptr<ConnectionThread> open(const wire::Address& address);

  // A Goodbye ends the connection.
  void send(wire::Message message);
  void send(std::vector<wire::Message> messages);

  std::optional<ReceivedMessage> take();
  // Do not call it after the Goodbye.
  ReceivedMessage wait_and_take();

  std::optional<wire::Duration> round_trip() const;

 private:
  void run(const wire::Address& address) noexcept;
  wire::Goodbye exchange_messages(client::Connection& connection);
  std::vector<wire::Message> take_outbox(const client::Connection& connection);
  // False if the inbox is full.
  bool deliver(ReceivedMessage received);
  void end(wire::Goodbye goodbye);
  ReceivedMessage pop_received();

  mutable std::mutex mutex_;
  std::condition_variable has_received_;
  std::deque<ReceivedMessage> inbox_;
  std::size_t inbox_bytes_ = 0;
  std::vector<wire::Message> outbox_;
  std::optional<client::Connection> connection_;
  std::optional<wire::Duration> round_trip_;
  bool takes_messages_ = true;
};

}  // namespace phalanx::capi
