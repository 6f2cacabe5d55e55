#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "client/resumable/resumable_connection.h"

namespace phalanx::capi {

struct ReceivedEvent {
  client::ConnectionEvent event;
  wire::Instant time;
  std::size_t bytes = 0;
};

// A connection with a thread of its own, which resolves, connects, reads, writes, keeps up the
// heartbeat and reconnects. Any thread may call it. The last event is always a Goodbye: the
// daemon's, the one that was sent, or one that tells how the connection was lost.
class ConnectionThread {
 public:
  static std::shared_ptr<ConnectionThread> open(client::Endpoint endpoint,
                                                std::optional<wire::Duration> reconnect_timeout);
  // Use `open`, which also starts the thread.
  ConnectionThread(client::Endpoint endpoint, std::optional<wire::Duration> reconnect_timeout);

  // A Goodbye ends the connection.
  void send(wire::Message message);
  void send(std::vector<wire::Message> messages);

  std::optional<ReceivedEvent> take();
  // Do not call it after the Goodbye.
  ReceivedEvent wait_and_take();

  std::optional<wire::Duration> round_trip() const;

 private:
  void run() noexcept;
  wire::Goodbye exchange_messages();
  std::vector<wire::Message> take_outbox();
  bool is_closing() const;
  // False if the inbox is full.
  bool deliver(ReceivedEvent received);
  void end(wire::Goodbye goodbye);
  ReceivedEvent pop_received();

  client::ResumableConnection connection_;  // other threads only interrupt it

  mutable std::mutex mutex_;
  std::condition_variable has_received_;
  std::deque<ReceivedEvent> inbox_;
  std::size_t inbox_bytes_ = 0;
  std::vector<wire::Message> outbox_;
  std::optional<wire::Duration> round_trip_;
  bool takes_messages_ = true;
};

}  // namespace phalanx::capi
