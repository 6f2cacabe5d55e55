#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "protocol/wire/messages.h"
#include "server/match/orders/order_pace.h"
#include "sim/world.h"

namespace phalanx::match {

// The orders that wait for their ticks. Every order that goes in gets exactly one result.
class OrderBook {
 public:
  // A tick has room for all of them, beside what the match adds for seats without a player.
  static constexpr std::size_t kMaxWaitingPerSeat = 1'920;
  static constexpr std::size_t kRecentResults = 64;
  static constexpr std::uint32_t kMaxSequenceGap = 1U << 20U;
  // In finding out whether a fogged seat sees its targets.
  static constexpr std::size_t kMaxUnitsExaminedPerTick = 200'000;
  static constexpr std::int32_t kHorizonSeconds = 60;
  static constexpr std::size_t kBytesPerSecond = std::size_t{1} << 20;
  static constexpr std::size_t kBurstBytes = std::size_t{8} << 20;

  struct Sealed {
    sim::TickInput input;
    std::vector<wire::OrderResult> results;
    std::vector<std::uint32_t> sequences;  // of the input's orders
  };

  // How one client's orders are checked.
  struct Terms {
    std::size_t max_units = 0;
    bool is_fogged = false;
  };

  struct Refusal {
    wire::OrderResult result;
    bool is_too_large = false;
  };

  // If `is_paced`, an order may wait beyond its tick: see OrderPace.
  OrderBook(std::size_t teams, bool is_paced) : seats_(teams), is_paced_(is_paced) {}

  // For a player who takes the seat.
  wire::SeatGrant grant(sim::TeamId team);

  // Gives the refusal, if it comes at once. The sender is known to hold the team's seat.
  std::optional<Refusal> submit(const wire::SubmitOrder& request, const sim::World& world,
                                Terms terms);
  // The next tick's orders, by team and then by sequence, so their times of arrival do not matter.
  Sealed seal(const sim::World& world);
  std::vector<wire::OrderResult> refuse_all_waiting();
  void forget_waiting(sim::TeamId team);

 private:
  struct Waiting {
    std::uint32_t sequence = 0;
    sim::TeamOrder order;
  };

  struct SeatOrders {
    std::uint64_t next_sequence = 0;
    std::size_t allowance_bytes = kBurstBytes;
    std::size_t units_examined = 0;
    OrderPace pace;
    std::multimap<sim::Tick, Waiting> waiting;
    std::deque<wire::OrderResult> recent_results;

    void remember(const wire::OrderResult& result);
  };

  static std::optional<Refusal> enqueue(SeatOrders& seat, const wire::SubmitOrder& request,
                                        const sim::World& world, Terms terms);

  std::vector<SeatOrders> seats_;
  bool is_paced_;
};

wire::OrderResult refuse(const wire::SubmitOrder& request, wire::OrderRefusal refusal,
                         std::string detail);

}  // namespace phalanx::match
