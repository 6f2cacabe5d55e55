#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "client/playout/playout_clock.h"
#include "client/session/client_session.h"
#include "protocol/frames/frame_decoder.h"
#include "protocol/frames/subscription.h"

namespace phalanx::client {

struct ThinOptions {
  std::string name = "viewer";
  std::string seat;  // a seat's or an alliance's name; empty for the token's seat, or a spectator
  std::string token;
  frames::Subscription subscription;
  // The most frames that may be on their way at once. With 0, the server's limit.
  std::uint8_t frame_window = 0;
  // Its seat is not ready for play until set_ready.
  bool starts_unready = false;
  // Frames wait for `advance`, which spaces them evenly however they arrive.
  bool uses_jitter_buffer = false;
};

// Follows a match by its frames alone. It does no I/O: give it each message that arrives, and send
// what take_messages returns, starting before anything has arrived. An OrderResult, a
// PauseResult or a Notice is the caller's to read.
class ThinClient : public ClientSession {
 public:
  explicit ThinClient(const ThinOptions& options);

  // Whether it has changed picture(), as a frame does unless it goes into the jitter buffer or
  // holds only a part of the map.
  bool receive(const wire::Message& message, wire::Instant now);
  // Shows the next buffered frame, if it is due. Call it until it gives false before each drawing,
  // also after the Goodbye while frames are buffered.
  bool advance(wire::Instant now);
  bool has_buffered_frames() const { return !buffered_.empty() && !has_left(); }

  void subscribe(const frames::Subscription& subscription);
  // `order` is an Order of order.fbs. Gives the number that its result will carry, or nothing while
  // this client has no seat.
  std::optional<std::uint32_t> submit_order(wire::Bytes order);

  const frames::Picture& picture() const { return decoder_.picture(); }
  const PlayoutClock& playout() const { return playout_; }

 private:
  using ClientSession::observe;

  bool receive_frame(const wire::FrameData& data, wire::Instant now);
  bool show(frames::Frame frame);
  bool decode(frames::Frame frame);
  bool show_oldest();

  bool uses_jitter_buffer_;
  PlayoutClock playout_;
  std::deque<frames::Frame> buffered_;
  frames::FrameDecoder decoder_;
};

}  // namespace phalanx::client
