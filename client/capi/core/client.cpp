#include "client/capi/core/client.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "client/capi/core/boundary.h"
#include "client/capi/core/orders.h"
#include "protocol/wire/codec.h"

namespace phalanx::capi {
namespace {

static_assert(static_cast<int>(wire::SeatState::kForfeited) == PHALANX_SEAT_FORFEITED);
static_assert(static_cast<int>(wire::SeatOutcome::kAbandoned) == PHALANX_OUTCOME_ABANDONED);

float milliseconds_of(wire::Duration duration) {
  return std::chrono::duration<float, std::milli>(duration).count();
}

// The names are literals, so each ends in a zero.
template <class Enum>
const char* c_name_of(Enum value) {
  return wire::name_of(value).data();
}

phalanx_error error_after(wire::GoodbyeReason reason, bool has_result) {
  switch (reason) {
    case wire::GoodbyeReason::kMatchOver:
      return PHALANX_OK;
    case wire::GoodbyeReason::kShuttingDown:
      return has_result ? PHALANX_OK : PHALANX_ERROR_DAEMON;
    case wire::GoodbyeReason::kConnectionLost:
      return PHALANX_ERROR_IO;
    case wire::GoodbyeReason::kLeft:  // an open client leaves only when its own thread fails
      return PHALANX_ERROR_INTERNAL;
    default:
      return PHALANX_ERROR_DAEMON;
  }
}

}  // namespace

Client::~Client() { connection_thread_->send(wire::Goodbye{wire::GoodbyeReason::kLeft}); }

void Client::poll(phalanx_client_status& status) {
  const wire::Instant now = std::chrono::steady_clock::now();
  status.has_advanced = !session_.goodbye() && advance(now);
  const std::optional<wire::Goodbye>& goodbye = session_.goodbye();
  const std::optional<Shown> present = shown();
  status.state = state(present.has_value());
  if (present) {
    status.tick = present->tick;
    status.fraction = goodbye ? 1 : static_cast<float>(present->fraction);
    status.buffer_ms = milliseconds_of(present->delay);
  }
  const std::optional<wire::Duration> round_trip = connection_thread_->round_trip();
  status.round_trip_ms = round_trip ? milliseconds_of(*round_trip) : -1;
  status.dropped_notices = notices_.dropped();
  status.end_reason = goodbye ? c_name_of(goodbye->reason) : "";
  describe_match(status);

  if (!goodbye) return;
  const phalanx_error error = error_after(goodbye->reason, session_.match_end().has_value());
  if (error != PHALANX_OK) throw Failure(error, wire::describe(*goodbye));
}

std::int32_t Client::state(bool has_shown) const {
  const std::optional<wire::MatchStatus>& latest = session_.status();
  if (session_.goodbye()) return PHALANX_CLIENT_ENDED;
  if (is_reconnecting_) return PHALANX_CLIENT_RECONNECTING;
  if (!session_.welcome()) return PHALANX_CLIENT_CONNECTING;
  if (!has_shown) return PHALANX_CLIENT_LOADING;
  if (!latest || latest->phase == wire::Phase::kWaiting) return PHALANX_CLIENT_WAITING;
  return latest->phase == wire::Phase::kPaused ? PHALANX_CLIENT_PAUSED : PHALANX_CLIENT_PLAYING;
}

void Client::describe_match(phalanx_client_status& status) const {
  const std::optional<wire::Welcome>& welcome = session_.welcome();
  const std::optional<wire::MatchStatus>& latest = session_.status();
  status.paused_by = PHALANX_NO_TEAM;
  status.speed_percent = 100;
  if (!welcome) return;
  status.daemon_tick = std::max({status.tick, welcome->tick, latest ? latest->tick : 0});
  status.tick_rate_hz = welcome->tick_rate_hz;
  status.is_lockstep = is_lockstep();
  status.team_count = count_of(welcome->teams);
  status.own_teams = own_teams();
  if (!latest) return;
  if (latest->paused_by) status.paused_by = *latest->paused_by;
  status.phase_left_ms = latest->phase_left_ms;
  status.speed_percent = latest->speed_percent;
}

void Client::handle(const wire::Message& message) {
  session_.observe(message);
  if (const auto* welcome = std::get_if<wire::Welcome>(&message)) {
    for (const wire::SeatGrant& seat : welcome->seats) {
      for (const wire::OrderResult& result : seat.recent_results) add_order_notice(result);
    }
  } else if (const auto* order = std::get_if<wire::OrderResult>(&message)) {
    add_order_notice(*order);
  } else if (const auto* pause = std::get_if<wire::PauseResult>(&message)) {
    const bool is_granted = pause->refusal == wire::PauseRefusal::kNone;
    add_notice({.kind = is_granted ? PHALANX_NOTICE_PAUSE_GRANTED : PHALANX_NOTICE_PAUSE_REFUSED,
                .reason = is_granted ? "" : c_name_of(pause->refusal)});
  } else if (const auto* notice = std::get_if<wire::Notice>(&message)) {
    notices_.add(*notice);
  }
}

void Client::add_notice(Notice notice) {
  if (notice.kind == PHALANX_NOTICE_DISCONNECTED) is_reconnecting_ = true;
  if (notice.kind == PHALANX_NOTICE_RECONNECTED) is_reconnecting_ = false;
  notices_.add(std::move(notice));
}

void Client::add_order_notice(const wire::OrderResult& result) {
  const bool is_sealed = result.refusal == wire::OrderRefusal::kNone;
  add_notice({.kind = is_sealed ? PHALANX_NOTICE_ORDER_SEALED : PHALANX_NOTICE_ORDER_REFUSED,
              .team = result.team,
              .sequence = result.sequence,
              .tick = result.tick,
              .reason = is_sealed ? "" : c_name_of(result.refusal),
              .detail = result.detail});
}

std::uint32_t Client::submit(const phalanx_order& order) {
  wire::Bytes payload = encode_order(order);
  check_connected();
  if (!session_.welcome())
    throw Failure(PHALANX_ERROR_STATE, "the daemon has not yet given out seats");
  if (std::ranges::count(session_.own_teams(), order.team) == 0) {
    throw Failure(PHALANX_ERROR_ORDER,
                  "this client does not command team " + std::to_string(order.team));
  }
  const std::optional<std::uint32_t> sequence = session_.send_order(
      static_cast<std::uint8_t>(order.team), order.wanted_tick, std::move(payload));
  connection_thread_->send(session_.take_messages());
  return sequence.value_or(0);  // the checks above rule out none
}

void Client::request(wire::Message message) {
  check_connected();
  connection_thread_->send(std::move(message));
}

void Client::describe_seat(std::int32_t team, phalanx_seat& seat) const {
  const std::optional<wire::Welcome>& welcome = session_.welcome();
  const std::optional<wire::MatchStatus>& latest = session_.status();
  const std::optional<wire::MatchEnd>& end = session_.match_end();
  if (!welcome) throw Failure(PHALANX_ERROR_STATE, "the daemon has not yet told its seats");
  const std::size_t index = checked_index(team, welcome->teams.size(), "team");
  seat.name = welcome->teams[index].c_str();
  seat.alliance_name = seat.player = "";
  if (latest && index < latest->seats.size()) {
    const wire::SeatStatus& present = latest->seats[index];
    seat.state = static_cast<std::int32_t>(present.state);
    seat.alliance_name = present.alliance.c_str();
    seat.player = present.player.c_str();
    seat.is_required = present.is_required;
    seat.pauses_left = present.pauses_left;
    seat.grace_left_ms = present.grace_left_ms;
  }
  if (end && index < end->seats.size()) {
    const wire::SeatResult& last = end->seats[index];
    seat.state = static_cast<std::int32_t>(last.state);
    seat.alliance_name = last.alliance.c_str();
    seat.player = last.player.c_str();
    seat.outcome = static_cast<std::int32_t>(last.outcome);
    seat.units_alive = last.units_alive;
    seat.orders = last.orders;
    seat.pauses = last.pauses;
    seat.disconnects = last.disconnects;
  }
}

void Client::describe_result(phalanx_result* result) const {
  fill_result(session_.match_end(), "the daemon has told no result", result);
}

std::optional<std::uint8_t> Client::first_own_team() const {
  const std::uint32_t teams = own_teams();
  if (teams == 0) return std::nullopt;
  return static_cast<std::uint8_t>(std::countr_zero(teams));
}

std::uint32_t Client::own_teams() const {
  std::uint32_t teams = 0;
  for (const std::uint8_t team : session_.own_teams()) {
    if (team < kMostTeams) teams |= 1U << team;
  }
  return teams;
}

void Client::check_connected() const {
  const std::optional<wire::Goodbye>& goodbye = session_.goodbye();
  if (!goodbye) return;
  throw Failure(PHALANX_ERROR_STATE, "the connection has ended: " + wire::describe(*goodbye));
}

void Client::fail_on_nothing_shown() {
  throw Failure(PHALANX_ERROR_STATE, "there is nothing to show until a poll has advanced");
}

}  // namespace phalanx::capi
