#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/wire/heartbeat.h"
#include "server/host/network/observer.h"

namespace phalanx::host {

inline constexpr std::size_t kMaxOutboxBytes = std::size_t{64} << 20;

struct LinkContext {
  ClientId client;
  NetworkObserver& observer;
  Traffic& traffic;
};

// One client's connection, whatever its transport: a bounded outbox, bounded reading and a
// graceful close. It lives on the network's thread.
class Link : public std::enable_shared_from_this<Link> {
 public:
  explicit Link(const LinkContext& context) : context_(context) {}
  virtual ~Link() = default;

  // A frame is exempt from the outbox's limit, since a viewer has at most one in it.
  void send(Packet packet, bool is_frame);
  void resume_reading();
  // Sends what is queued, then waits for the client to close its end, but not beyond `deadline`.
  void close(wire::Instant deadline);
  bool is_done(wire::Instant now) const { return is_broken_ || (close_by_ && now >= *close_by_); }

  virtual void abort() = 0;

 protected:
  // Each ends in read_finished or `broke`.
  virtual void start_read() = 0;
  // Ends in write_finished or `broke`. The packets stay alive until then.
  virtual void start_write(const std::vector<Packet>& packets) = 0;
  virtual std::size_t max_packets_per_write() const = 0;
  virtual void end_output() = 0;

  bool wants_messages() const { return !has_failed_ && !close_by_; }
  void deliver(wire::Message message);
  void read_finished(std::size_t size_bytes);
  void write_finished();
  // The client sent nonsense, but can still be told so.
  void reject(std::string cause);
  void broke(std::string cause);

 private:
  struct Queued {
    Packet packet;
    bool is_frame = false;
  };

  void write_next();
  void fail(wire::GoodbyeReason reason, std::string detail);

  LinkContext context_;
  std::deque<Queued> outbox_;  // starts with those being written
  std::vector<Packet> writing_;
  std::size_t outbox_bytes_ = 0;

  bool is_paused_ = true;
  std::size_t messages_since_pause_ = 0;
  std::size_t bytes_since_pause_ = 0;

  std::optional<wire::Instant> close_by_;
  bool has_failed_ = false;
  bool is_broken_ = false;
};

}  // namespace phalanx::host
