#include "server/match/match.h"

#include <algorithm>
#include <cassert>

#include "protocol/desync/news.h"
#include "protocol/desync/reports.h"
#include "protocol/lockstep/codec.h"
#include "server/match/seats/absence.h"

namespace phalanx::match {
namespace {

// How long a realtime match's result waits for its peers, in multiples of Limits::end_patience.
constexpr int kEndPatiencesInAll = 6;

std::shared_ptr<const WorldSetup> world_setup_of(const sim::World& world,
                                                 const sim::Extensions& extensions) {
  return std::make_shared<const WorldSetup>(
      WorldSetup{world.scenario(), {.simd = world.simd_level(), .extensions = extensions}});
}

}  // namespace

Match::Match(sim::World world, const sim::Extensions& extensions, const MatchSettings& settings)
    : Session(world.scenario(), settings.limits, settings.wait_for, settings.play),
      settings_(settings),
      world_(std::move(world)),
      hashes_(world_.hashes()),
      encoded_scenario_(lockstep::encode_scenario(world_.scenario())),
      orders_(world_.scenario().teams.size(), /*is_paced=*/!is_lockstep()),
      peers_({world_, world_setup_of(world_, extensions), settings.limits, /*heals=*/!is_lockstep(),
              roster(), effects()},
             hashes_),
      pauses_(settings.play.pause_timeout, roster().seats(), effects()),
      governor_(world_.scenario().tick_rate_hz) {}

bool Match::begin_tick(Instant now) {
  assert(!sealed_ || sealed_->tick == world_.tick());  // the last one was finished
  const auto due = next_tick_time();
  if (!due || now < *due) return false;
  if (!is_lockstep() && governor_.start_tick(now)) ++late_ticks_;

  OrderBook::Sealed sealed = orders_.seal(world_);
  tell_seats(sealed.results);
  sealed_sequences_ = std::move(sealed.sequences);
  for (const sim::TeamOrder& order : sealed.input.orders) ++roster().seats()[order.team].orders;
  add_orders_for_absent(world_, roster().seats(), sealed.input);
  assert(std::ssize(sealed.input.orders) <= sim::bounds::kMaxOrdersPerTick);  // or no peer takes it
  sealed_ = std::make_shared<const sim::TickInput>(std::move(sealed.input));
  peers_.tick_sealed(sealed_, make_packet(wire::SealedTick{desync::to_wire(sealed_->tick),
                                                           lockstep::encode_tick_input(*sealed_),
                                                           roster().seats().take_vacated()}));
  return true;
}

void Match::finish_tick(Instant now) {
  assert(sealed_ && sealed_->tick == world_.tick() + 1);
  world_.step(*sealed_);
  hashes_ = world_.hashes();
  peers_.tick_hashed(hashes_);
  effects().emplace_back(TickDone{sealed_, hashes_, governor_.shows(raw(world_.tick()))});
  ticked_at_ = now;
  send_notices(now, sealed_sequences_);
  end_if_over(now);
}

std::optional<Instant> Match::next_tick_time() const {
  if (!is_running_ || phase() != wire::Phase::kPlaying) return std::nullopt;
  if (!is_lockstep()) return governor_.next_due();
  const bool is_held = std::ranges::any_of(
      roster().clients(), [this](const auto& entry) { return holds_lockstep_tick(entry.second); });
  return is_held ? std::nullopt : std::optional(ticked_at_);
}

// A client that is still loading holds nobody up.
bool Match::holds_lockstep_tick(const Client& client) const {
  return owes_orders(client) ||
         (client.has_loaded && !client.is_thin() && !peers_.has_confirmed(client.id));
}

bool Match::owes_orders(const Client& client) const {
  return client.has_loaded && client.closes_orders && client.closed_through <= world_.tick();
}

void Match::advance_play(Instant now) {
  announce_load();
  pauses_.expire(now);
  const bool was_running = std::exchange(is_running_, phase() == wire::Phase::kPlaying);
  if (is_running_ && !was_running) {
    governor_.restart(now);
    ticked_at_ = now;
  }
  end_if_over(now);
  if (ending()) {
    dismiss_peers(now);
  } else if (is_running_ && is_lockstep()) {
    drop_stalled_seats(now);
  }
  peers_.advance(now, ending().has_value());
}

void Match::announce_load() {
  const std::uint32_t speed = governor_.speed_percent();
  if (std::exchange(announced_speed_percent_, speed) != speed) announce_status();
  const wire::Load load = governor_.load();
  if (std::exchange(announced_load_, load) == load) return;
  announce_status();
  effects().emplace_back(Log{
      "the load is now " + std::string(name_of(load)) + ", at " + std::to_string(speed) + "% speed",
      /*is_warning=*/load != wire::Load::kNormal});
}

void Match::end_if_over(Instant now) {
  if (is_lockstep() && peers_.desyncs() > 0) return end(wire::EndCause::kDesync, now);
  if (ending() || !has_started()) return;
  const sim::Tick last_tick = settings_.last_tick.value_or(sim::Tick{sim::bounds::kTick.max});
  if (world_.outcome().finished() || world_.tick() >= last_tick)
    end(desync::end_cause_of(world_), now);
}

void Match::dismiss_peers(Instant now) {
  tell_seats(orders_.refuse_all_waiting());
  // A peer that creeps on is never stalled, and the result waits for it.
  const bool is_out_of_time =
      !is_lockstep() && now - ended_at() >= kEndPatiencesInAll * settings_.limits.end_patience;
  for (const ClientId id : roster().ids()) {
    if (peers_.has_confirmed(id)) {
      dismiss(id);
    } else if (is_out_of_time && !roster().find(id)->is_thin()) {
      dismiss(id, {wire::GoodbyeReason::kTooFarBehind, "the last ticks are unconfirmed"});
    }
  }
}

void Match::drop_stalled_seats(Instant now) {
  for (const ClientId id : roster().ids()) {
    const Client& client = *roster().find(id);
    if (owes_orders(client) &&
        now - std::max(ticked_at_, client.closed_at) >= settings_.limits.stall_timeout) {
      const std::string tick = std::to_string(raw(world_.tick()) + 1);
      roster().drop(id, {wire::GoodbyeReason::kStalled, "no CloseOrders for tick " + tick});
    }
  }
}

void Match::welcome(Client& client, Instant now) {
  assert(client.role && !ending());
  wire::Welcome welcome = basic_welcome(client);
  welcome.pace = settings_.pace;
  for (const sim::TeamId team : client.seats) welcome.seats.push_back(orders_.grant(team));
  if (!client.is_thin()) {
    // A large map in one message would hold up the tick, and the peer's heartbeats behind it.
    // Peers of version 1 know only the payload.
    std::span<const std::uint8_t> downloaded;
    if (world_.scenario().rules_version > 1 &&
        encoded_scenario_.size() > SnapshotTransfer::kChunkBytes) {
      downloaded = encoded_scenario_;
    } else {
      welcome.payload = encoded_scenario_;
    }
    welcome.scenario_bytes = static_cast<std::uint32_t>(downloaded.size());
    welcome.presentation = frames::write_presentation(settings_.presentation);
    peers_.add(client.id, downloaded, now);
  }
  roster().send(client.id, welcome);
}

bool Match::handle(Client& client, const wire::Message& message, Instant now) {
  if (const auto* request = std::get_if<wire::SubmitOrder>(&message)) {
    take_order(client, *request, now);
    return true;
  }
  if (const auto* request = std::get_if<wire::SetPaused>(&message)) {
    roster().send(client.id, wire::PauseResult{request->paused,
                                               take_pause_request(client, request->paused, now)});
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

tl::expected<void, std::string> Match::check_in_play() const {
  if (ending()) return tl::make_unexpected("the match has ended");
  if (!has_started()) return tl::make_unexpected("play has not started");
  return {};
}

tl::expected<void, std::string> Match::pause(Instant /*now*/) {
  announce_status();
  return check_in_play().map([this] { pauses_.pause_for_operator(); });
}

tl::expected<void, std::string> Match::resume(Instant /*now*/) {
  return check_in_play().map([this] { pauses_.resume(); });
}

wire::PauseRefusal Match::take_pause_request(const Client& client, bool paused, Instant now) {
  if (client.seats.empty()) return wire::PauseRefusal::kNotSeated;
  if (!check_in_play()) return wire::PauseRefusal::kWrongPhase;
  return pauses_.request(client.seats, paused, now);
}

void Match::take_order(Client& client, const wire::SubmitOrder& request, Instant now) {
  const Limits& limits = settings_.limits;
  if (!is_within_order_rate(client, now)) {
    const std::string limit = std::to_string(limits.max_orders_per_second);
    return roster().drop(client.id,
                         {wire::GoodbyeReason::kTooManyOrders, "over " + limit + " a second"});
  }
  if (std::ranges::count(client.seats, sim::TeamId{request.team}) == 0) {
    return roster().send(
        client.id, refuse(request, wire::OrderRefusal::kNotSeated, "the client lacks that seat"));
  }
  if (ending())
    return roster().send(client.id, refuse(request, wire::OrderRefusal::kMatchOver, ""));

  const bool is_fogged = client.is_thin() && settings_.presentation.fog_of_war;
  const auto refusal = orders_.submit(request, world_, {limits.max_units_per_order, is_fogged});
  if (!refusal) return;
  roster().send(client.id, refusal->result);
  if (refusal->is_too_large) {
    roster().drop(client.id, {wire::GoodbyeReason::kOrderTooLarge, refusal->result.detail});
  }
}

// Lockstep play may run far faster than the clock, so there its own time counts too.
bool Match::is_within_order_rate(Client& client, Instant now) const {
  if (is_lockstep()) {
    now += Duration(std::chrono::seconds(raw(world_.tick()))) / world_.scenario().tick_rate_hz;
  }
  const std::size_t seats = std::max<std::size_t>(1, client.seats.size());
  return client.orders.admit({settings_.limits.max_orders_per_second * seats}, now);
}

void Match::tell_seats(const std::vector<wire::OrderResult>& results) {
  for (const wire::OrderResult& result : results) {
    if (const auto holder = roster().seats()[sim::TeamId{result.team}].holder) {
      roster().send(*holder, result);
    }
  }
}

wire::MatchStatus Match::status() const {
  wire::MatchStatus status = Session::status();
  status.desyncs = peers_.desyncs();
  status.late_ticks = late_ticks_;
  status.load = governor_.load();
  status.speed_percent = governor_.speed_percent();
  if (status.phase == wire::Phase::kPaused) pauses_.describe(status, advanced_at());
  return status;
}

}  // namespace phalanx::match
