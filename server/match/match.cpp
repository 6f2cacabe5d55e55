#include "server/match/match.h"

#include <algorithm>

#include "protocol/desync/reports.h"
#include "protocol/lockstep/codec.h"

namespace phalanx::match {
namespace {

std::shared_ptr<const Blueprint> blueprint_of(const sim::World& world,
                                              const sim::Extensions& extensions) {
  return std::make_shared<const Blueprint>(
      Blueprint{world.scenario(), {.simd = world.simd_level(), .extensions = extensions}});
}

}  // namespace

Match::Match(sim::World world, const sim::Extensions& extensions, const MatchSettings& settings)
    : Session(world.scenario(), settings.limits, settings.wait_for),
      settings_(settings),
      world_(std::move(world)),
      hashes_(world_.hashes()),
      encoded_scenario_(lockstep::encode_scenario(world_.scenario())),
      orders_(world_.scenario().teams.size()),
      peers_({world_, blueprint_of(world_, extensions), settings.limits, /*heals=*/!is_lockstep(),
              roster(), effects()},
             hashes_) {}

bool Match::begin_tick(Instant now) {
  const auto due = next_tick_time();
  if (!due || now < *due) return false;
  if (!is_lockstep() && clock_ && clock_->start_tick(now)) ++late_ticks_;

  OrderBook::Sealed sealed = orders_.seal(world_);
  tell_seats(sealed.results);
  sealed_ = std::make_shared<const sim::TickInput>(std::move(sealed.input));
  peers_.tick_sealed(sealed_, make_packet(wire::SealedTick{desync::to_wire(sealed_->tick),
                                                           lockstep::encode_tick_input(*sealed_),
                                                           roster().seats().take_vacated()}));
  return true;
}

void Match::finish_tick(Instant now) {
  world_.step(*sealed_);
  hashes_ = world_.hashes();
  peers_.tick_hashed(hashes_);
  effects().emplace_back(TickDone{sealed_, hashes_});
  ticked_at_ = now;
  end_if_over(now);
}

std::optional<Instant> Match::next_tick_time() const {
  if (!clock_ || ending()) return std::nullopt;
  if (!is_lockstep()) return clock_->next_due();
  const bool is_held = std::ranges::any_of(
      roster().clients(), [this](const auto& entry) { return holds_lockstep_tick(entry.second); });
  return is_held ? std::nullopt : std::optional(ticked_at_);
}

// A client that is still loading holds nobody up.
bool Match::holds_lockstep_tick(const Client& client) const {
  return owes_orders(client) ||
         (client.is_ready && !client.is_thin() && !peers_.has_confirmed(client.id));
}

bool Match::owes_orders(const Client& client) const {
  return client.is_ready && client.closes_orders && client.closed_through <= world_.tick();
}

void Match::advance_play(Instant now) {
  if (!clock_ && has_started()) {
    clock_.emplace(now, world_.scenario().tick_rate_hz);
    ticked_at_ = now;
  }
  end_if_over(now);
  if (ending()) {
    see_peers_off(now);
  } else if (clock_ && is_lockstep()) {
    drop_stalled_seats(now);
  }
  peers_.advance(now, ending().has_value());
}

void Match::end_if_over(Instant now) {
  if (is_lockstep() && peers_.desyncs() > 0) return end(wire::EndCause::kDesync, now);
  if (ending() || !clock_) return;
  if (world_.outcome().finished()) {
    end(wire::EndCause::kDecided, now);
  } else if (world_.tick() >= settings_.last_tick.value_or(sim::Tick{sim::bounds::kTick.max})) {
    end(wire::EndCause::kTickLimit, now);
  }
}

void Match::see_peers_off(Instant now) {
  tell_seats(orders_.refuse_all_waiting());
  for (const ClientId id : roster().ids()) {
    if (peers_.has_confirmed(id)) dismiss(id, now);
  }
}

void Match::drop_stalled_seats(Instant now) {
  for (const ClientId id : roster().ids()) {
    const Client& client = *roster().find(id);
    if (owes_orders(client) &&
        now - std::max(ticked_at_, client.closed_at) >= settings_.limits.stall_timeout) {
      const std::string tick = std::to_string(raw(world_.tick()) + 1);
      roster().drop(id, {wire::GoodbyeReason::kStalled, "no CloseOrders for tick " + tick}, now);
    }
  }
}

void Match::welcome(Client& client, Instant now) {
  if (ending()) {
    return roster().drop(client.id, {wire::GoodbyeReason::kMatchOver, "the match has ended"}, now);
  }
  wire::Welcome welcome = basic_welcome(client);
  welcome.pace = settings_.pace;
  for (const sim::TeamId team : client.seats) {
    welcome.seats.push_back({static_cast<std::uint8_t>(team), orders_.next_sequence(team)});
  }
  if (!client.is_thin()) {
    welcome.payload = encoded_scenario_;
    peers_.add(client.id, now);
  }
  roster().send(client.id, welcome);
}

bool Match::handle(Client& client, const wire::Message& message, Instant now) {
  if (const auto* request = std::get_if<wire::SubmitOrder>(&message)) {
    take_order(client, *request);
    return true;
  }
  if (const auto* close = std::get_if<wire::CloseOrders>(&message)) {
    if (const sim::Tick tick = desync::tick_from_wire(close->tick); tick > client.closed_through) {
      client.closed_through = tick;
      client.closed_at = now;
    }
    return true;
  }
  // A page that last showed a recording may still have its controls up.
  return std::holds_alternative<wire::PlaybackControl>(message) ||
         peers_.handle(client, message, now);
}

void Match::take_order(const Client& client, const wire::SubmitOrder& request) {
  std::optional<wire::OrderResult> refusal;
  if (std::ranges::count(client.seats, sim::TeamId{request.team}) == 0) {
    refusal = refuse(request, wire::OrderRefusal::kNotSeated, "the client lacks that team's seat");
  } else if (ending()) {
    refusal = refuse(request, wire::OrderRefusal::kMatchOver, "");
  } else {
    refusal = orders_.submit(request, world_);
  }
  if (refusal) roster().send(client.id, *refusal);
}

void Match::tell_seats(const std::vector<wire::OrderResult>& results) {
  for (const wire::OrderResult& result : results) {
    if (const auto holder = roster().seats().holder(sim::TeamId{result.team})) {
      roster().send(*holder, result);
    }
  }
}

wire::MatchStatus Match::status() const {
  wire::MatchStatus status = Session::status();
  status.desyncs = peers_.desyncs();
  status.late_ticks = late_ticks_;
  return status;
}

}  // namespace phalanx::match
