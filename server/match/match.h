#pragma once

#include <memory>
#include <optional>

#include "server/match/order_book.h"
#include "server/match/peers.h"
#include "server/match/session.h"
#include "server/match/tick_clock.h"

namespace phalanx::match {

struct MatchSettings {
  wire::Pace pace = wire::Pace::kRealtime;
  std::uint32_t wait_for = 0;
  std::optional<sim::Tick> last_tick;
  Limits limits;
};

// A live match: it seals each tick's orders, steps the world, and keeps the peers in step.
class Match final : public Session {
 public:
  // The world may be at any tick. `extensions` are those that it was made with.
  Match(sim::World world, const sim::Extensions& extensions, const MatchSettings& settings);

  bool begin_tick(Instant now) override;
  void finish_tick(Instant now) override;

  const sim::World& world() const override { return world_; }
  sim::TickHashes hashes() const override { return hashes_; }
  wire::MatchStatus status() const override;
  bool is_finished() const override { return Session::is_finished() && peers_.empty(); }

 private:
  void welcome(Client& client, Instant now) override;
  bool handle(Client& client, const wire::Message& message, Instant now) override;
  void advance_play(Instant now) override;
  std::optional<Instant> next_tick_time() const override;

  void take_order(const Client& client, const wire::SubmitOrder& request);
  void tell_seats(const std::vector<wire::OrderResult>& results);
  bool owes_orders(const Client& client) const;
  bool holds_lockstep_tick(const Client& client) const;
  void drop_stalled_seats(Instant now);
  void end_if_over(Instant now);
  void see_peers_off(Instant now);

  bool is_lockstep() const { return settings_.pace == wire::Pace::kLockstep; }

  MatchSettings settings_;
  sim::World world_;
  sim::TickHashes hashes_;
  wire::Bytes encoded_scenario_;
  OrderBook orders_;
  Peers peers_;

  std::optional<TickClock> clock_;  // from the start of play
  Instant ticked_at_;
  std::shared_ptr<const sim::TickInput> sealed_;
  std::uint32_t late_ticks_ = 0;
};

}  // namespace phalanx::match
