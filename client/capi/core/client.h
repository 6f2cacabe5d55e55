#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "client/capi/core/client_options.h"
#include "client/capi/core/connection_thread.h"
#include "client/capi/core/handles.h"
#include "client/capi/core/notices.h"
#include "client/capi/include/phalanx.h"
#include "client/session/client_session.h"
#include "protocol/frames/frame_decoder.h"

namespace phalanx::capi {

inline bool ends_the_match(const wire::Message& message) {
  return std::holds_alternative<wire::MatchEnd>(message) ||
         std::holds_alternative<wire::Goodbye>(message);
}

// Such a message is nothing to the logic of a peer or a thin client.
inline bool becomes_a_notice(const wire::Message& message) {
  return std::holds_alternative<wire::OrderResult>(message) ||
         std::holds_alternative<wire::Notice>(message) ||
         std::holds_alternative<wire::PauseResult>(message);
}

// What peers and thin clients share: the connection, the seats, the orders and the match's
// progress. Orders go straight to the connection, so that none waits for a peer's step.
class Client : public Object {
 public:
  using Handle = phalanx_client;
  static constexpr const char* kKind = "client";

  ~Client() override;

  void poll(phalanx_client_status& status);
  void take_notice(phalanx_notice* notice) { notices_.take(notice); }
  std::uint32_t submit(const phalanx_order& order);
  void request(wire::Message message);
  void describe_seat(std::int32_t team, phalanx_seat& seat) const;
  void describe_result(phalanx_result* result) const;

  virtual void subscribe(const frames::Subscription& subscription) = 0;
  virtual std::shared_ptr<const frames::Picture> picture() = 0;

 protected:
  // The tick or frame that the caller is to draw.
  struct Shown {
    std::uint32_t tick = 0;
    double fraction = 1;
    wire::Duration delay{};
  };

  explicit Client(const ClientOptions& options)
      : connection_thread_(ConnectionThread::open(options.endpoint, options.reconnect_timeout)) {}

  // Moves on by at most one tick or frame, and says whether it did.
  virtual bool advance(wire::Instant now) = 0;
  virtual std::optional<Shown> shown() const = 0;

  // Takes note of a message about the match or the seats. A Goodbye must come after all is shown.
  void handle(const wire::Message& message);
  void add_notice(Notice notice);
  [[noreturn]] static void fail_on_nothing_shown();

  const std::shared_ptr<ConnectionThread>& connection_thread() const { return connection_thread_; }
  bool is_lockstep() const { return session_.is_lockstep(); }
  std::optional<std::uint8_t> first_own_team() const;

 private:
  void add_order_notice(const wire::OrderResult& result);
  std::int32_t state(bool has_shown) const;
  void describe_match(phalanx_client_status& status) const;
  // A bit for each.
  std::uint32_t own_teams() const;
  void check_connected() const;

  std::shared_ptr<ConnectionThread> connection_thread_;
  client::ClientSession session_;  // as far as the game has been shown it
  NoticeQueue notices_;
  bool is_reconnecting_ = false;
};

}  // namespace phalanx::capi
