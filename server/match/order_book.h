#pragma once

#include <map>
#include <optional>
#include <vector>

#include "protocol/wire/messages.h"
#include "sim/world.h"

namespace phalanx::match {

// The orders that wait for their ticks. Every order that goes in gets exactly one result.
class OrderBook {
 public:
  static constexpr std::size_t kMaxWaitingPerSeat =
      sim::bounds::kMaxOrdersPerTick / sim::bounds::kMaxTeams;
  static constexpr std::int32_t kHorizonSeconds = 60;
  static constexpr std::size_t kBytesPerSecond = std::size_t{1} << 20;
  static constexpr std::size_t kBurstBytes = std::size_t{8} << 20;

  struct Sealed {
    sim::TickInput input;
    std::vector<wire::OrderResult> results;
  };

  explicit OrderBook(std::size_t teams) : seats_(teams) {}

  std::uint32_t next_sequence(sim::TeamId team) const;

  // Gives the refusal, if it comes at once. The sender is known to hold the team's seat.
  std::optional<wire::OrderResult> submit(const wire::SubmitOrder& request,
                                          const sim::World& world);
  // The next tick's orders, by team and then by sequence, so their times of arrival do not matter.
  Sealed seal(const sim::World& world);
  std::vector<wire::OrderResult> refuse_all_waiting();

 private:
  struct Waiting {
    std::uint32_t sequence = 0;
    sim::TeamOrder order;
  };

  struct Seat {
    std::uint64_t next_sequence = 0;
    std::size_t allowance_bytes = kBurstBytes;
    std::multimap<sim::Tick, Waiting> waiting;
  };

  std::vector<Seat> seats_;
};

wire::OrderResult refuse(const wire::SubmitOrder& request, wire::OrderRefusal refusal,
                         std::string detail);

}  // namespace phalanx::match
