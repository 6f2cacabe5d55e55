#include "client/session/client_session.h"

#include <algorithm>
#include <variant>

namespace phalanx::client {

void ClientSession::observe(const wire::Message& message) {
  if (const auto* welcome = std::get_if<wire::Welcome>(&message)) {
    welcome_ = *welcome;
    welcome_->payload = wire::Bytes();
    take_seats(*welcome);
  } else if (const auto* status = std::get_if<wire::MatchStatus>(&message)) {
    status_ = *status;
  } else if (const auto* end = std::get_if<wire::MatchEnd>(&message)) {
    match_end_ = *end;
  } else if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) {
    if (!goodbye_) goodbye_ = *goodbye;
  }
}

// A seat's numbers go on from those of its earlier players, and a later Welcome never takes
// them back.
void ClientSession::take_seats(const wire::Welcome& welcome) {
  own_teams_.clear();
  for (const wire::SeatGrant& seat : welcome.seats) {
    own_teams_.push_back(seat.team);
    next_sequences_[seat.team] = std::max(next_sequences_[seat.team], seat.next_sequence);
  }
}

void ClientSession::send(wire::Message message) {
  if (!goodbye_) outbox_.push_back(std::move(message));
}

std::optional<std::uint32_t> ClientSession::send_order(std::uint8_t team, std::uint32_t wanted_tick,
                                                       wire::Bytes order) {
  if (!welcome_ || goodbye_) return std::nullopt;
  const std::uint32_t sequence = next_sequences_[team]++;
  send(wire::SubmitOrder{team, sequence, wanted_tick, std::move(order)});
  return sequence;
}

void ClientSession::leave(wire::Goodbye goodbye) {
  if (goodbye_) return;
  send(goodbye);
  goodbye_ = std::move(goodbye);
  has_left_ = true;
}

void ClientSession::reject(std::string why) {
  wire::Goodbye goodbye{wire::GoodbyeReason::kBadMessage, std::move(why)};
  send(goodbye);
  goodbye_ = std::move(goodbye);
  has_left_ = true;
}

}  // namespace phalanx::client
