#include "client/session/unanswered_orders.h"

#include <algorithm>

namespace phalanx::client {
namespace {

// More than a seat can have sealed in one tick.
constexpr std::size_t kRememberedAnswers = 2'048;

template <class List>
auto find_on_wire(List& list, std::uint8_t team, std::uint32_t wire_sequence) {
  return std::ranges::find_if(list, [&](const auto& sent) {
    return sent.order.team == team && sent.wire_sequence == wire_sequence;
  });
}

// Orders that are due by the same tick are sealed in the order of their numbers.
bool has_later_one_been_sealed(const wire::SeatGrant& seat, std::uint32_t wire_sequence,
                               std::uint32_t wanted_tick) {
  return std::ranges::any_of(seat.recent_results, [&](const wire::OrderResult& result) {
    return result.refusal == wire::OrderRefusal::kNone && result.sequence > wire_sequence &&
           result.tick >= wanted_tick;
  });
}

}  // namespace

void UnansweredOrders::add(wire::SubmitOrder order) {
  const auto waiting = std::ranges::count(unsent_, order.team, &wire::SubmitOrder::team);
  if (static_cast<std::size_t>(waiting) >= kMaxUnsentPerSeat) {
    const auto oldest = std::ranges::find(unsent_, order.team, &wire::SubmitOrder::team);
    lose(*oldest, "too_many", "too many newer orders waited for the connection");
    unsent_.erase(oldest);
  }
  unsent_.push_back(std::move(order));
}

std::vector<wire::SubmitOrder> UnansweredOrders::take_unsent() {
  std::vector<wire::SubmitOrder> to_send;
  for (wire::SubmitOrder& order : unsent_) {
    const std::uint32_t wire_sequence = next_wire_sequences_[order.team]++;
    to_send.emplace_back(order).sequence = wire_sequence;
    sent_.push_back({std::move(order), wire_sequence});
  }
  unsent_.clear();
  return to_send;
}

void UnansweredOrders::translate(wire::Message& message) {
  if (auto* result = std::get_if<wire::OrderResult>(&message)) return answer(*result);
  auto* notice = std::get_if<wire::Notice>(&message);
  if (notice == nullptr || !notice->team || !notice->sequence) return;
  for (const auto* list : {&answered_, &sent_}) {
    const auto found = find_on_wire(*list, *notice->team, *notice->sequence);
    if (found == list->end()) continue;
    notice->sequence = found->order.sequence;
    return;
  }
}

// One that is not found was given by the seat's last player.
void UnansweredOrders::answer(wire::OrderResult& result) {
  const auto found = find_on_wire(sent_, result.team, result.sequence);
  if (found == sent_.end()) return;
  result.sequence = found->order.sequence;
  remember_answered(std::move(*found));
  sent_.erase(found);
}

void UnansweredOrders::remember_answered(Sent sent) {
  sent.order.payload = wire::Bytes();
  answered_.push_front(std::move(sent));
  if (answered_.size() > kRememberedAnswers) answered_.pop_back();
}

std::vector<wire::OrderResult> UnansweredOrders::settle(const std::vector<wire::SeatGrant>& seats) {
  for (const wire::SeatGrant& seat : seats) next_wire_sequences_[seat.team] = seat.next_sequence;
  std::deque<wire::SubmitOrder> never_sent = std::exchange(unsent_, {});
  // An order without one is lost.
  const auto seat_for = [&](const wire::SubmitOrder& order) -> const wire::SeatGrant* {
    const auto seat = std::ranges::find(seats, order.team, &wire::SeatGrant::team);
    if (seat != seats.end()) return &*seat;
    lose(order, "seat_lost", "this client no longer has its seat");
    return nullptr;
  };
  std::vector<wire::OrderResult> results;
  for (Sent& sent : std::exchange(sent_, {})) {
    const wire::SeatGrant* seat = seat_for(sent.order);
    if (seat == nullptr) continue;
    if (sent.wire_sequence >= seat->next_sequence) {
      add(std::move(sent.order));
    } else if (const auto result = std::ranges::find(seat->recent_results, sent.wire_sequence,
                                                     &wire::OrderResult::sequence);
               result != seat->recent_results.end()) {
      results.emplace_back(*result).sequence = sent.order.sequence;
      remember_answered(std::move(sent));
    } else if (has_later_one_been_sealed(*seat, sent.wire_sequence, sent.order.wanted_tick)) {
      lose(sent.order, "result_lost", "it arrived, but the daemon no longer has its result");
    } else {
      sent_.push_back(std::move(sent));  // the daemon has it, and its tick is still to come
    }
  }
  for (wire::SubmitOrder& order : never_sent) {
    if (seat_for(order) != nullptr) add(std::move(order));
  }
  return results;
}

void UnansweredOrders::lose_all() {
  for (const Sent& sent : std::exchange(sent_, {})) unsent_.push_back(sent.order);
  for (const wire::SubmitOrder& order : std::exchange(unsent_, {})) {
    lose(order, "restarted", "the daemon has restarted");
  }
  answered_.clear();
}

void UnansweredOrders::lose(const wire::SubmitOrder& order, const char* reason,
                            const char* detail) {
  lost_.push_back({order.team, order.sequence, reason, detail});
}

}  // namespace phalanx::client
