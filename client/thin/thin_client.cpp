#include "client/thin/thin_client.h"

#include <utility>
#include <variant>

namespace phalanx::client {
namespace {

// Half a second at the highest rate.
constexpr std::size_t kMaxBufferedFrames = 120;

}  // namespace

ThinClient::ThinClient(const ThinOptions& options)
    : uses_jitter_buffer_(options.uses_jitter_buffer) {
  wire::Hello hello{.role = wire::Role::kThin,
                    .name = options.name,
                    .token = options.token,
                    .frame_window = options.frame_window,
                    .starts_unready = options.starts_unready};
  if (!options.seat.empty()) hello.seats = {options.seat};
  outbox_.emplace_back(std::move(hello));
  subscribe(options.subscription);
}

bool ThinClient::receive(const wire::Message& message, wire::Instant now) {
  if (goodbye_) return false;
  if (const auto* frame = std::get_if<wire::FrameData>(&message)) return receive_frame(*frame, now);

  playout_.observe(message);
  if (const auto* welcome = std::get_if<wire::Welcome>(&message)) {
    if (!welcome->seats.empty()) seat_ = welcome->seats.front();
    welcome_ = *welcome;
  } else if (const auto* status = std::get_if<wire::MatchStatus>(&message)) {
    status_ = *status;
  } else if (const auto* end = std::get_if<wire::MatchEnd>(&message)) {
    match_end_ = *end;
  } else if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) {
    goodbye_ = *goodbye;
  }
  return false;
}

bool ThinClient::receive_frame(const wire::FrameData& data, wire::Instant now) {
  auto frame = frames::read_frame(data.payload);
  if (!frame) {
    say_goodbye({wire::GoodbyeReason::kBadMessage, frame.error()});
    return false;
  }
  say(wire::FrameAck{});
  if (!uses_jitter_buffer_) return show(std::move(*frame));
  playout_.on_arrival(frame->header.tick, now);
  buffered_.push_back(std::move(*frame));
  return buffered_.size() > kMaxBufferedFrames && show_oldest();
}

bool ThinClient::advance(wire::Instant now) {
  playout_.advance(now);
  return !buffered_.empty() && playout_.is_due(buffered_.front().header.tick) && show_oldest();
}

bool ThinClient::show_oldest() {
  frames::Frame frame = std::move(buffered_.front());
  buffered_.pop_front();
  return show(std::move(frame));
}

bool ThinClient::show(frames::Frame frame) {
  playout_.show(frame.header.tick);
  const auto applied = decoder_.apply(std::move(frame));
  if (!applied) say_goodbye({wire::GoodbyeReason::kBadMessage, applied.error()});
  return applied.has_value();
}

std::vector<wire::Message> ThinClient::take_messages() { return std::exchange(outbox_, {}); }

void ThinClient::subscribe(const frames::Subscription& subscription) {
  say(wire::Subscribe{frames::write_subscription(subscription)});
}

std::optional<std::uint32_t> ThinClient::submit_order(wire::Bytes order) {
  if (!seat_ || goodbye_) return std::nullopt;
  const std::uint32_t sequence = seat_->next_sequence++;
  outbox_.emplace_back(
      wire::SubmitOrder{.team = seat_->team, .sequence = sequence, .payload = std::move(order)});
  return sequence;
}

void ThinClient::set_ready(bool ready) { say(wire::SetReady{ready}); }

void ThinClient::set_paused(bool paused) { say(wire::SetPaused{paused}); }

void ThinClient::say(wire::Message message) {
  if (!goodbye_) outbox_.push_back(std::move(message));
}

void ThinClient::leave() {
  if (!goodbye_) say_goodbye({wire::GoodbyeReason::kLeft});
}

void ThinClient::say_goodbye(wire::Goodbye goodbye) {
  say(goodbye);
  buffered_.clear();
  goodbye_ = std::move(goodbye);
}

}  // namespace phalanx::client
