#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/frames/frame_decoder.h"
#include "protocol/frames/subscription.h"
#include "protocol/wire/messages.h"

namespace phalanx::client {

struct ThinOptions {
  std::string name = "viewer";
  std::string seat;  // a team's name; empty for a spectator
  std::string token;
  frames::Subscription subscription;
  // The most frames that may be on their way at once, so that none goes stale in a socket's buffer.
  std::uint8_t frame_window = 8;
};

// Follows a match by its frames alone. It does no I/O: give it each message that arrives, and send
// what take_messages returns, starting before anything has arrived.
class ThinClient {
 public:
  explicit ThinClient(const ThinOptions& options);

  // Whether the message was a frame, and so has changed picture().
  bool receive(const wire::Message& message);
  std::vector<wire::Message> take_messages();

  void subscribe(const frames::Subscription& subscription);
  // `order` is an Order of order.fbs. Gives the number that its result will carry, or nothing while
  // this client has no seat.
  std::optional<std::uint32_t> submit_order(wire::Bytes order);
  std::vector<wire::OrderResult> take_order_results();
  void leave();

  const frames::Picture& picture() const { return decoder_.picture(); }
  const std::optional<wire::MatchStatus>& status() const { return status_; }
  const std::optional<wire::MatchEnd>& match_end() const { return match_end_; }
  // From either side. Nothing happens after it.
  const std::optional<wire::Goodbye>& goodbye() const { return goodbye_; }

 private:
  bool receive_frame(const wire::FrameData& frame);
  void say_goodbye(wire::Goodbye goodbye);

  bool acknowledges_frames_;
  frames::FrameDecoder decoder_;
  std::optional<wire::SeatGrant> seat_;
  std::vector<wire::Message> outbox_;
  std::vector<wire::OrderResult> order_results_;
  std::optional<wire::MatchStatus> status_;
  std::optional<wire::MatchEnd> match_end_;
  std::optional<wire::Goodbye> goodbye_;
};

}  // namespace phalanx::client
