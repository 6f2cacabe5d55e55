#include "server/match/orders/order_book.h"

#include <algorithm>
#include <cassert>

#include "protocol/desync/reports.h"
#include "protocol/lockstep/codec.h"
#include "server/match/orders/visibility.h"
#include "sim/bots/bot.h"
#include "sim/rules/validate.h"

namespace phalanx::match {

using wire::OrderRefusal;

wire::OrderResult refuse(const wire::SubmitOrder& request, OrderRefusal refusal,
                         std::string detail) {
  return {request.team, request.sequence, 0, refusal, std::move(detail)};
}

static_assert((OrderBook::kMaxWaitingPerSeat + bots::kMaxOrdersPerCall) * sim::bounds::kMaxTeams <=
              sim::bounds::kMaxOrdersPerTick);

void OrderBook::SeatOrders::remember(const wire::OrderResult& result) {
  recent_results.push_back(result);
  if (recent_results.size() > kRecentResults) recent_results.pop_front();
}

wire::SeatGrant OrderBook::grant(sim::TeamId team) {
  SeatOrders& seat = seats_[raw(team)];
  // Only skipping gets this far, and the next player must not find the numbers used up.
  if (seat.next_sequence > INT32_MAX)
    seat = {.allowance_bytes = seat.allowance_bytes, .pace = seat.pace};
  return {static_cast<std::uint8_t>(team),
          static_cast<std::uint32_t>(seat.next_sequence),
          {seat.recent_results.begin(), seat.recent_results.end()}};
}

std::optional<OrderBook::Refusal> OrderBook::submit(const wire::SubmitOrder& request,
                                                    const sim::World& world, Terms terms) {
  assert(request.team < seats_.size());
  SeatOrders& seat = seats_[request.team];
  if (request.sequence < seat.next_sequence) {
    return Refusal{refuse(request, OrderRefusal::kStaleSequence,
                          "the seat's next number is " + std::to_string(seat.next_sequence))};
  }
  if (request.sequence - seat.next_sequence > kMaxSequenceGap) {
    return Refusal{refuse(request, OrderRefusal::kInvalid,
                          "its number is too far beyond " + std::to_string(seat.next_sequence))};
  }
  seat.next_sequence = std::uint64_t{request.sequence} + 1;
  auto refusal = enqueue(seat, request, world, terms);
  if (refusal) seat.remember(refusal->result);
  return refusal;
}

std::optional<OrderBook::Refusal> OrderBook::enqueue(SeatOrders& seat,
                                                     const wire::SubmitOrder& request,
                                                     const sim::World& world, Terms terms) {
  const auto because = [&request](OrderRefusal refusal, std::string detail) {
    return Refusal{refuse(request, refusal, std::move(detail))};
  };
  const sim::Tick tick = std::max(desync::tick_from_wire(request.wanted_tick), world.tick() + 1);
  if (tick - world.tick() > kHorizonSeconds * world.scenario().tick_rate_hz) {
    return because(OrderRefusal::kTooEarly,
                   "its tick is more than " + std::to_string(kHorizonSeconds) + " s away");
  }
  if (seat.waiting.size() >= kMaxWaitingPerSeat) {
    return because(OrderRefusal::kTooMany,
                   std::to_string(kMaxWaitingPerSeat) + " of the seat's orders are waiting");
  }
  if (request.payload.size() > seat.allowance_bytes) {
    return because(OrderRefusal::kTooMany, "the seat has sent too many bytes of orders");
  }
  seat.allowance_bytes -= request.payload.size();

  auto decoded = lockstep::decode_order(request.payload);
  if (!decoded) return because(OrderRefusal::kInvalid, decoded.error());
  if (const std::size_t listed = decoded->units.uids.size(); listed > terms.max_units) {
    const std::string detail = "an order lists " + std::to_string(listed) +
                               " units; the limit is " + std::to_string(terms.max_units);
    return Refusal{refuse(request, OrderRefusal::kInvalid, detail), /*is_too_large=*/true};
  }
  sim::TeamOrder order{sim::TeamId{request.team}, std::move(*decoded)};
  if (const auto valid = sim::validate(world.scenario(), order); !valid) {
    return because(OrderRefusal::kInvalid, valid.error().message());
  }
  if (terms.is_fogged && needs_sight(order.order)) {
    if (seat.units_examined >= kMaxUnitsExaminedPerTick) {
      return because(OrderRefusal::kTooMany, "the seat has named too many targets in one tick");
    }
    // A dead target gets the same answer as a hidden one.
    if (!sees_target(world, order, seat.units_examined)) {
      return because(OrderRefusal::kNotVisible, "its target is not in sight");
    }
  }
  seat.waiting.emplace(tick, Waiting{request.sequence, std::move(order)});
  return std::nullopt;
}

OrderBook::Sealed OrderBook::seal(const sim::World& world) {
  Sealed sealed{.input = {world.tick() + 1, {}}};
  const std::size_t refill_bytes = kBytesPerSecond / world.scenario().tick_rate_hz;
  for (SeatOrders& seat : seats_) {
    seat.units_examined = 0;
    seat.allowance_bytes = std::min(kBurstBytes, seat.allowance_bytes + refill_bytes);
    seat.pace.start_tick(world);
    while (!seat.waiting.empty() && seat.waiting.begin()->first <= sealed.input.tick &&
           seat.pace.has_room()) {
      Waiting due = std::move(seat.waiting.extract(seat.waiting.begin()).mapped());
      wire::OrderResult result{static_cast<std::uint8_t>(due.order.team), due.sequence};
      if (const auto allowed = world.check_order(due.order)) {
        result.tick = desync::to_wire(sealed.input.tick);
        if (is_paced_) seat.pace.charge(due.order.order, world);
        sealed.input.orders.push_back(std::move(due.order));
        sealed.sequences.push_back(due.sequence);
      } else {
        result.refusal = OrderRefusal::kNotAllowed;
        result.detail = allowed.error();
      }
      seat.remember(result);
      sealed.results.push_back(std::move(result));
    }
  }
  return sealed;
}

void OrderBook::forget_waiting(sim::TeamId team) { seats_[raw(team)].waiting.clear(); }

std::vector<wire::OrderResult> OrderBook::refuse_all_waiting() {
  std::vector<wire::OrderResult> results;
  for (SeatOrders& seat : seats_) {
    for (const auto& [tick, waiting] : seat.waiting) {
      results.push_back({static_cast<std::uint8_t>(waiting.order.team), waiting.sequence, 0,
                         OrderRefusal::kMatchOver});
    }
    seat.waiting.clear();
  }
  return results;
}

}  // namespace phalanx::match
