#include "client/session/unanswered_orders.h"

#include <algorithm>

namespace phalanx::client {

void UnansweredOrders::note_sent(const wire::Message& message) {
  if (const auto* order = std::get_if<wire::SubmitOrder>(&message)) {
    orders_[{order->team, order->sequence}] = *order;
  }
}

void UnansweredOrders::note_received(const wire::Message& message) {
  if (const auto* result = std::get_if<wire::OrderResult>(&message)) {
    orders_.erase({result->team, result->sequence});
  }
}

UnansweredOrders::Settlement UnansweredOrders::settle(ClientSession& session) {
  const wire::Welcome& welcome = session.welcome().value();
  const bool is_same_run = std::exchange(run_id_, welcome.run_id) == welcome.run_id;
  Settlement settlement;
  for (auto& [key, order] : std::exchange(orders_, {})) {
    const auto seat = std::ranges::find(welcome.seats, order.team, &wire::SeatGrant::team);
    if (!is_same_run || seat == welcome.seats.end()) {
      ++settlement.dropped;
    } else if (order.sequence >= seat->next_sequence) {
      session.send_order(order.team, order.wanted_tick, std::move(order.payload));
      ++settlement.resent;
    } else if (const auto result = std::ranges::find(seat->recent_results, order.sequence,
                                                     &wire::OrderResult::sequence);
               result != seat->recent_results.end()) {
      settlement.results.push_back(*result);
    } else {
      orders_[key] = std::move(order);  // the daemon has it, and its tick may be still to come
    }
  }
  return settlement;
}

}  // namespace phalanx::client
