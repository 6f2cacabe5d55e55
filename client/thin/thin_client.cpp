#include "client/thin/thin_client.h"

#include <utility>
#include <variant>

namespace phalanx::client {

ThinClient::ThinClient(const ThinOptions& options)
    : acknowledges_frames_(options.frame_window > 0) {
  wire::Hello hello{.role = wire::Role::kThin,
                    .name = options.name,
                    .token = options.token,
                    .frame_window = options.frame_window};
  if (!options.seat.empty()) hello.seats = {options.seat};
  outbox_.emplace_back(std::move(hello));
  subscribe(options.subscription);
}

bool ThinClient::receive(const wire::Message& message) {
  if (goodbye_) return false;
  if (const auto* frame = std::get_if<wire::FrameData>(&message)) return receive_frame(*frame);

  if (const auto* welcome = std::get_if<wire::Welcome>(&message)) {
    if (!welcome->seats.empty()) seat_ = welcome->seats.front();
  } else if (const auto* result = std::get_if<wire::OrderResult>(&message)) {
    order_results_.push_back(*result);
  } else if (const auto* status = std::get_if<wire::MatchStatus>(&message)) {
    status_ = *status;
  } else if (const auto* end = std::get_if<wire::MatchEnd>(&message)) {
    match_end_ = *end;
  } else if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) {
    goodbye_ = *goodbye;
  }
  return false;
}

bool ThinClient::receive_frame(const wire::FrameData& frame) {
  if (const auto applied = decoder_.apply(frame.payload); !applied) {
    say_goodbye({wire::GoodbyeReason::kBadMessage, applied.error()});
    return false;
  }
  if (acknowledges_frames_) outbox_.emplace_back(wire::FrameAck{});
  return true;
}

std::vector<wire::Message> ThinClient::take_messages() { return std::exchange(outbox_, {}); }

void ThinClient::subscribe(const frames::Subscription& subscription) {
  if (!goodbye_) outbox_.emplace_back(wire::Subscribe{frames::write_subscription(subscription)});
}

std::optional<std::uint32_t> ThinClient::submit_order(wire::Bytes order) {
  if (!seat_ || goodbye_) return std::nullopt;
  const std::uint32_t sequence = seat_->next_sequence++;
  outbox_.emplace_back(
      wire::SubmitOrder{.team = seat_->team, .sequence = sequence, .payload = std::move(order)});
  return sequence;
}

std::vector<wire::OrderResult> ThinClient::take_order_results() {
  return std::exchange(order_results_, {});
}

void ThinClient::leave() {
  if (!goodbye_) say_goodbye({wire::GoodbyeReason::kLeft});
}

void ThinClient::say_goodbye(wire::Goodbye goodbye) {
  outbox_.emplace_back(goodbye);
  goodbye_ = std::move(goodbye);
}

}  // namespace phalanx::client
