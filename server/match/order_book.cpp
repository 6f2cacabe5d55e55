#include "server/match/order_book.h"

#include <algorithm>

#include "protocol/desync/reports.h"
#include "protocol/lockstep/codec.h"
#include "sim/rules/validate.h"

namespace phalanx::match {

using wire::OrderRefusal;

wire::OrderResult refuse(const wire::SubmitOrder& request, OrderRefusal refusal,
                         std::string detail) {
  return {request.team, request.sequence, 0, refusal, std::move(detail)};
}

std::uint32_t OrderBook::next_sequence(sim::TeamId team) const {
  return static_cast<std::uint32_t>(seats_[raw(team)].next_sequence);
}

std::optional<wire::OrderResult> OrderBook::submit(const wire::SubmitOrder& request,
                                                   const sim::World& world) {
  Seat& seat = seats_[request.team];
  if (request.sequence < seat.next_sequence) {
    return refuse(request, OrderRefusal::kStaleSequence,
                  "the seat's next number is " + std::to_string(seat.next_sequence));
  }
  seat.next_sequence = std::uint64_t{request.sequence} + 1;

  const sim::Tick tick = std::max(desync::tick_from_wire(request.wanted_tick), world.tick() + 1);
  if (tick - world.tick() > kHorizonSeconds * world.scenario().tick_rate_hz) {
    return refuse(request, OrderRefusal::kTooEarly,
                  "its tick is more than " + std::to_string(kHorizonSeconds) + " s away");
  }
  if (seat.waiting.size() >= kMaxWaitingPerSeat) {
    return refuse(request, OrderRefusal::kTooMany,
                  std::to_string(kMaxWaitingPerSeat) + " of the seat's orders are waiting");
  }
  if (request.payload.size() > seat.allowance_bytes) {
    return refuse(request, OrderRefusal::kTooMany, "the seat has sent too many bytes of orders");
  }
  seat.allowance_bytes -= request.payload.size();

  auto decoded = lockstep::decode_order(request.payload);
  if (!decoded) return refuse(request, OrderRefusal::kInvalid, decoded.error());
  sim::TeamOrder order{sim::TeamId{request.team}, std::move(*decoded)};
  if (const auto valid = sim::validate(world.scenario(), order); !valid) {
    return refuse(request, OrderRefusal::kInvalid, valid.error().message());
  }
  seat.waiting.emplace(tick, Waiting{request.sequence, std::move(order)});
  return std::nullopt;
}

OrderBook::Sealed OrderBook::seal(const sim::World& world) {
  Sealed sealed{.input = {world.tick() + 1, {}}};
  const std::size_t refill_bytes = kBytesPerSecond / world.scenario().tick_rate_hz;
  for (Seat& seat : seats_) {
    seat.allowance_bytes = std::min(kBurstBytes, seat.allowance_bytes + refill_bytes);
    while (!seat.waiting.empty() && seat.waiting.begin()->first == sealed.input.tick) {
      Waiting due = std::move(seat.waiting.extract(seat.waiting.begin()).mapped());
      wire::OrderResult result{static_cast<std::uint8_t>(due.order.team), due.sequence};
      if (const auto allowed = world.check_order(due.order)) {
        result.tick = desync::to_wire(sealed.input.tick);
        sealed.input.orders.push_back(std::move(due.order));
      } else {
        result.refusal = OrderRefusal::kNotAllowed;
        result.detail = allowed.error();
      }
      sealed.results.push_back(std::move(result));
    }
  }
  return sealed;
}

std::vector<wire::OrderResult> OrderBook::refuse_all_waiting() {
  std::vector<wire::OrderResult> results;
  for (Seat& seat : seats_) {
    for (const auto& [tick, waiting] : seat.waiting) {
      results.push_back({static_cast<std::uint8_t>(waiting.order.team), waiting.sequence, 0,
                         OrderRefusal::kMatchOver});
    }
    seat.waiting.clear();
  }
  return results;
}

}  // namespace phalanx::match
