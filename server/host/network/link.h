#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/host/network/limits.h"
#include "server/host/network/observer.h"

namespace phalanx::host {

// Whoever owns a link. The calls mean what ClientObserver's do.
class LinkOwner {
 public:
  virtual ~LinkOwner() = default;

  virtual void on_message(ClientId client, wire::Message message) = 0;
  virtual void on_reading_paused(ClientId client) = 0;
  virtual void on_frame_gone(ClientId client) = 0;
  virtual void on_failure(ClientId client, wire::Goodbye cause) = 0;
};

struct LinkContext {
  ClientId client;
  LinkOwner& owner;
  const ConnectionLimits& limits;
  Traffic& traffic;
};

// One client's connection, whatever its transport: a bounded outbox, bounded reading and a
// graceful close. It lives on the network's thread.
class Link : public std::enable_shared_from_this<Link> {
 public:
  static constexpr std::size_t kMessagesBetweenPauses = 128;
  static constexpr std::size_t kBytesBetweenPauses = std::size_t{1} << 20;
  // What a queued message costs beside its bytes, so that the limit holds for many tiny ones too.
  static constexpr std::size_t kOutboxEntryBytes = 128;

  explicit Link(const LinkContext& context);
  virtual ~Link() = default;

  // A frame is exempt from the outbox's limit, since a viewer has at most one in it.
  void send(Packet packet, bool is_frame);
  // Also starts it.
  void resume_reading();
  // From now on its messages may be larger than a Hello.
  void let_in() { is_let_in_ = true; }
  // Adds to what it may read.
  void let_time_pass(wire::Duration elapsed);

  // Sends what is queued, then waits for the client to close its end, but not beyond `deadline`.
  void close(wire::Instant deadline);
  bool is_closing() const { return close_by_.has_value(); }
  bool is_done(wire::Instant now) const { return is_broken_ || (close_by_ && now >= *close_by_); }
  // Closes the socket at once. The owner hears no more.
  void abort();

 protected:
  using NextMessage = tl::expected<std::optional<wire::Message>, wire::Goodbye>;

  // Ends in read_finished or `broke`. What comes while no messages are wanted is thrown away.
  virtual void start_read() = 0;
  // Out of what has been read.
  virtual NextMessage next_message() = 0;
  // Ends in write_finished or `broke`. The packets stay alive until then.
  virtual void start_write(const std::vector<Packet>& packets) = 0;
  virtual std::size_t max_packets_per_write() const = 0;
  virtual void end_output() = 0;
  virtual void close_socket() = 0;

  bool wants_messages() const { return !has_failed_ && !close_by_; }
  // Without its length prefix.
  std::size_t max_message_bytes() const;
  void read_finished(std::size_t size_bytes);
  void write_finished();
  void broke(std::string cause);

 private:
  struct Queued {
    Packet packet;
    bool is_frame = false;
  };

  enum class Reading { kPaused, kThrottled, kUnderWay };

  void read_on();
  bool must_wait();
  void write_next();
  void fail(wire::Goodbye cause);

  LinkContext context_;
  std::deque<Queued> outbox_;  // starts with those being written
  std::vector<Packet> writing_;
  std::size_t outbox_bytes_ = 0;

  Reading reading_ = Reading::kPaused;
  std::size_t messages_since_pause_ = 0;
  std::size_t bytes_since_pause_ = 0;
  double message_allowance_;
  double byte_allowance_;

  std::optional<wire::Instant> close_by_;
  bool is_let_in_ = false;
  bool has_failed_ = false;
  bool is_broken_ = false;
};

using LinkFactory = std::function<std::shared_ptr<Link>(const LinkContext&)>;

}  // namespace phalanx::host
