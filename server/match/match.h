#pragma once

#include <memory>
#include <optional>

#include "server/match/orders/order_book.h"
#include "server/match/pacing/governor.h"
#include "server/match/peers/peers.h"
#include "server/match/seats/pauses.h"
#include "server/match/session.h"
#include "server/match/settings.h"

namespace phalanx::match {

// A live match: it seals each tick's orders, steps the world, and keeps the peers in step.
class Match final : public Session {
 public:
  // The world may be at any tick. `extensions` are those that it was made with.
  Match(sim::World world, const sim::Extensions& extensions, const MatchSettings& settings);

  tl::expected<void, std::string> pause(Instant now) override;
  tl::expected<void, std::string> resume(Instant now) override;
  bool begin_tick(Instant now) override;
  void finish_tick(Instant now) override;
  void tick_published(Instant now) override { governor_.finish_tick(now); }

  const sim::World& world() const override { return world_; }
  sim::TickHashes hashes() const override { return hashes_; }
  wire::MatchStatus status() const override;
  bool is_finished() const override { return Session::is_finished() && peers_.empty(); }

 private:
  void welcome(Client& client, Instant now) override;
  bool handle(Client& client, const wire::Message& message, Instant now) override;
  void advance_play(Instant now) override;
  std::optional<Instant> next_tick_time() const override;
  bool is_paused() const override { return pauses_.is_paused(); }
  void forget_orders(sim::TeamId seat) override { orders_.forget_waiting(seat); }

  tl::expected<void, std::string> check_in_play() const;
  wire::PauseRefusal take_pause_request(const Client& client, bool paused, Instant now);
  void take_order(Client& client, const wire::SubmitOrder& request, Instant now);
  bool is_within_order_rate(Client& client, Instant now) const;
  void announce_load();
  void tell_seats(const std::vector<wire::OrderResult>& results);
  bool owes_orders(const Client& client) const;
  bool holds_lockstep_tick(const Client& client) const;
  void drop_stalled_seats(Instant now);
  void end_if_over(Instant now);
  void dismiss_peers(Instant now);

  bool is_lockstep() const { return settings_.pace == wire::Pace::kLockstep; }

  MatchSettings settings_;
  sim::World world_;
  sim::TickHashes hashes_;
  wire::Bytes encoded_scenario_;
  OrderBook orders_;
  Peers peers_;
  Pauses pauses_;

  Governor governor_;
  wire::Load announced_load_ = wire::Load::kNormal;
  std::uint32_t announced_speed_percent_ = 100;
  bool is_running_ = false;  // play has started or resumed, and the clock with it
  Instant ticked_at_;
  std::shared_ptr<const sim::TickInput> sealed_;
  std::vector<std::uint32_t> sealed_sequences_;  // of its players' orders, which come first
  std::uint32_t late_ticks_ = 0;
};

}  // namespace phalanx::match
