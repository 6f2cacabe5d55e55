#include "server/match/session.h"

#include <algorithm>
#include <cassert>

#include "protocol/desync/news.h"
#include "protocol/desync/reports.h"
#include "protocol/wire/text.h"
#include "server/match/seats/absence.h"

namespace phalanx::match {
namespace {

// Timeouts are checked, and clients get a status, this often.
constexpr Duration kHousekeepingPeriod = std::chrono::milliseconds(250);
// However much changes, so that one client cannot make the server flood the others.
constexpr Duration kMinStatusPeriod = std::chrono::milliseconds(25);
constexpr std::size_t kMaxClientsInStatus = 64;

// These are the messages that no rule of play rations.
bool is_request(const wire::Message& message) {
  return std::holds_alternative<wire::Ping>(message) ||
         std::holds_alternative<wire::Pong>(message) ||
         std::holds_alternative<wire::Subscribe>(message) ||
         std::holds_alternative<wire::SetReady>(message) ||
         std::holds_alternative<wire::SetPaused>(message) ||
         std::holds_alternative<wire::PlaybackControl>(message);
}

// The reasons in logs and metrics are the server's own findings, so a client can claim only one.
wire::Goodbye reason_to_record(const wire::Goodbye& said) {
  if (said.reason == wire::GoodbyeReason::kLeft) return {};
  return {wire::GoodbyeReason::kConnectionLost,
          "the client said " + wire::printable_text(describe(said))};
}

}  // namespace

Session::Session(const sim::Scenario& scenario, const Limits& limits, std::uint32_t wait_for,
                 const PlayRules& rules)
    : limits_(limits),
      rules_(rules),
      roster_(scenario, limits, rules, effects_),
      wait_for_(wait_for),
      waiting_for_(wait_for),
      announced_seats_(scenario.teams.size()) {}

void Session::set_authoriser(Authoriser authoriser) {
  roster_.admission().set_authoriser(std::move(authoriser));
}

void Session::connect(ClientId id, std::string origin, Instant now) {
  roster_.connect(id, std::move(origin), now);
}

void Session::receive(ClientId id, const wire::Message& message, Instant now) {
  Client* client = roster_.find(id);
  if (client == nullptr) return;  // it was on its way when the client was dropped
  client->heartbeat.heard(now);
  if (is_request(message) && !client->requests.admit({limits_.max_requests_per_second}, now)) {
    const std::string limit = std::to_string(limits_.max_requests_per_second);
    return roster_.drop(id, {wire::GoodbyeReason::kTooManyRequests, "over " + limit + " a second"});
  }
  if (!client->role) return handle_hello(*client, message, now);
  if (!handle_common(*client, message, now) && !handle(*client, message, now)) {
    roster_.drop(id, {wire::GoodbyeReason::kBadMessage, "a message came out of turn"});
  }
}

void Session::disconnect(ClientId id, const wire::Goodbye& cause, Instant /*now*/) {
  roster_.drop(id, cause);
}

void Session::last_frame_gone(ClientId id, Instant /*now*/) { dismiss(id); }

bool Session::kick(ClientId id, const std::string& why, Instant /*now*/) {
  const Client* client = roster_.find(id);
  if (client != nullptr) ban_and_drop(std::string(client->identity), id, why);
  return client != nullptr;
}

bool Session::kick_seat(const std::string& name, const std::string& why, Instant /*now*/) {
  const auto team = world().scenario().find_team(name);
  if (!team || !roster_.seats()[*team].is_attended()) return false;
  const Seat seat = roster_.seats()[*team];
  if (!seat.holder && seat.identity.empty()) {
    forget_orders(*team);
    roster_.seats().vacate(*team, /*may_return=*/false);
  }
  ban_and_drop(seat.identity, seat.holder, why);
  return true;
}

void Session::ban_and_drop(const std::string& identity, std::optional<ClientId> id,
                           const std::string& why) {
  roster_.admission().ban(identity);
  for (const Seat& seat : roster_.seats().all()) {
    if (!seat.is_kept_for(identity) && !(id && seat.holder == id)) continue;
    forget_orders(seat.team);
    if (!seat.holder) roster_.seats().vacate(seat.team, /*may_return=*/false);
  }
  for (const ClientId other : roster_.ids()) {
    if (other == id || (!identity.empty() && roster_.find(other)->identity == identity)) {
      roster_.drop(other, {wire::GoodbyeReason::kKicked, why});
    }
  }
}

void Session::stop(Instant now, std::string why) {
  if (!ending_) end(wire::EndCause::kStopped, now, std::move(why));
  if (!stop_by_) stop_by_ = now + limits_.stop_patience;
}

void Session::advance(Instant now) {
  if (!advanced_at_ && rules_.ready_timeout > Duration::zero() &&
      !roster_.seats().are_required_ready()) {
    ready_by_ = now + rules_.ready_timeout;
  }
  const Duration elapsed = now - std::exchange(advanced_at_, now).value_or(now);
  assert(elapsed >= Duration::zero());  // or grace periods would grow
  if (!ending_ && !is_paused()) {
    roster_.seats().pass_time(elapsed);
    watch_for_desertion(elapsed, now);
  }
  if (now >= next_housekeeping_) {
    next_housekeeping_ = now + kHousekeepingPeriod;
    roster_.check_heartbeats(now);
    has_news_ = true;
  }
  roster_.note_readiness(has_started_);
  if (ending_) drop_stragglers(now);
  if (phase() == wire::Phase::kWaiting) start_if_ready(now);
  if (has_started_) send_notices(now);
  notifier_.advance(now);
  advance_play(now);
  send_status_if_due(now);
}

Instant Session::next_deadline() const {
  const Instant chores = has_news_ ? status_sent_at_ + kMinStatusPeriod : next_housekeeping_;
  return std::min(chores, next_tick_time().value_or(chores));
}

wire::Phase Session::phase() const {
  if (ending_) return wire::Phase::kEnded;
  if (!has_started_) return wire::Phase::kWaiting;
  return is_paused() ? wire::Phase::kPaused : wire::Phase::kPlaying;
}

wire::MatchStatus Session::status() const {
  wire::MatchStatus status{.tick = desync::to_wire(world().tick()),
                           .state_hash = hashes().state,
                           .grid_hash = hashes().grid,
                           .waiting_for = waiting_for_,
                           .clients = roster_.statuses(),
                           .phase = phase(),
                           .seats = roster_.seats().statuses()};
  if (status.phase == wire::Phase::kWaiting && ready_by_) {
    status.phase_left_ms = whole_ms(*ready_by_ - advanced_at());
  }
  for (const wire::ClientStatus& client : status.clients) {
    ++(client.role == wire::Role::kPeer ? status.peer_count : status.thin_client_count);
  }
  return status;
}

void Session::handle_hello(Client& client, const wire::Message& message, Instant now) {
  const auto* hello = std::get_if<wire::Hello>(&message);
  if (hello == nullptr) {
    roster_.drop(client.id, {wire::GoodbyeReason::kBadMessage, "Hello must come first"});
  } else if (ending_) {
    dismiss(client.id, {wire::GoodbyeReason::kMatchOver, "the match has ended"});
  } else if (roster_.admit(client, *hello, now)) {
    if (hello->wants_notices) notifier_.add_client(client.id);
    welcome(client, now);
  }
}

wire::Welcome Session::basic_welcome(const Client& client) {
  wire::Welcome welcome{.client_id = sim::raw(client.id),
                        .tick_rate_hz = static_cast<std::uint32_t>(world().scenario().tick_rate_hz),
                        .tick = desync::to_wire(world().tick()),
                        .frame_window = client.frame_window,
                        .run_id = run_id_};
  for (const Seat& seat : roster_.seats().all()) welcome.teams.push_back(seat.name);
  return welcome;
}

bool Session::handle_common(Client& client, const wire::Message& message, Instant now) {
  if (const auto* ping = std::get_if<wire::Ping>(&message)) {
    roster_.send(client.id, wire::Pong{ping->stamp});
  } else if (const auto* pong = std::get_if<wire::Pong>(&message)) {
    client.heartbeat.answered(*pong, now);
  } else if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) {
    roster_.drop(client.id, reason_to_record(*goodbye));
  } else if (const auto* readiness = std::get_if<wire::SetReady>(&message)) {
    client.is_ready = readiness->ready;
  } else if (const auto* request = std::get_if<wire::Subscribe>(&message);
             request != nullptr && client.is_thin()) {
    subscribe(client, *request);
  } else if (std::holds_alternative<wire::FrameAck>(message)) {
    effects_.emplace_back(FrameAcknowledged{client.id});
  } else {
    return false;
  }
  return true;
}

void Session::subscribe(Client& client, const wire::Subscribe& request) {
  const auto subscription = frames::read_subscription(request.payload);
  if (!subscription) {
    return roster_.drop(client.id, {wire::GoodbyeReason::kBadMessage, subscription.error()});
  }
  client.has_loaded = true;
  const auto team = client.seats.empty() ? std::nullopt : std::optional(client.seats.front());
  effects_.emplace_back(StreamFrames{client.id, team, client.frame_window, *subscription});
}

void Session::start_if_ready(Instant now) {
  const auto loaded = static_cast<std::uint32_t>(std::ranges::count_if(
      roster_.clients(), [](const auto& entry) { return entry.second.has_loaded; }));
  waiting_for_ = wait_for_ - std::min(wait_for_, loaded);

  Seats& seats = roster_.seats();
  if (!seats.are_required_ready()) {
    if (!ready_by_ || now < *ready_by_) return;
    if (rules_.on_ready_timeout == ReadyTimeout::kCancel || !seats.any_is_attended()) {
      return end(wire::EndCause::kNotReady, now, "the players were not all ready in time");
    }
  }
  if (waiting_for_ > 0) return;
  has_started_ = true;
  seats.start_play();
  effects_.emplace_back(Log{"play starts"});
}

void Session::watch_for_desertion(Duration elapsed, Instant now) {
  deserted_for_ = roster_.seats().are_deserted() ? deserted_for_ + elapsed : Duration::zero();
  if (rules_.abandon_timeout > Duration::zero() && deserted_for_ >= rules_.abandon_timeout) {
    end(wire::EndCause::kAbandoned, now, "every player has gone");
  }
}

void Session::send_status_if_due(Instant now) {
  if (std::exchange(announced_phase_, phase()) != phase()) has_news_ = true;
  for (const Seat& seat : roster_.seats().all()) {
    if (std::exchange(announced_seats_[raw(seat.team)], seat.state) != seat.state) has_news_ = true;
  }
  if (!has_news_ || now < status_sent_at_ + kMinStatusPeriod) return;
  has_news_ = false;
  status_sent_at_ = now;

  wire::MatchStatus current = status();
  current.clients.resize(std::min(current.clients.size(), kMaxClientsInStatus));
  const Packet whole = make_packet(current);
  current.state_hash = current.grid_hash = 0;  // they depend on what the fog hides
  const Packet fogged = make_packet(current);
  for (const auto& [id, client] : roster_.clients()) {
    if (client.role) roster_.send(id, client.is_thin() && !client.seats.empty() ? fogged : whole);
  }
}

void Session::send_notices(Instant now, std::span<const std::uint32_t> sequences) {
  if (std::exchange(notified_tick_, world().tick()) == world().tick()) return;
  notifier_.tell(desync::notices_of(world(), sequences), now);
}

wire::MatchEnd Session::result_now(wire::EndCause cause, std::string detail) const {
  wire::MatchEnd result = desync::result_of(world(), hashes(), cause);
  if (!detail.empty()) result.detail = std::move(detail);
  result.seats = seat_results(world(), roster_.seats(), cause);
  return result;
}

void Session::end(wire::EndCause cause, Instant now, std::string detail) {
  if (ending_) {
    ending_->cause = cause;
    return;
  }
  ended_at_ = now;
  roster_.freeze_seats();
  notifier_.advance(Instant::max());
  effects_.emplace_back(SendLastFrames{});
  ending_ = result_now(cause, std::move(detail));
}

void Session::dismiss(ClientId id) {
  if (ending_) dismiss(id, {wire::GoodbyeReason::kMatchOver, ending_->detail});
}

void Session::dismiss(ClientId id, const wire::Goodbye& goodbye) {
  if (!ending_ || roster_.find(id) == nullptr) return;
  roster_.send(id, *ending_);
  roster_.drop(id, goodbye);
}

void Session::drop_stragglers(Instant now) {
  const bool must_stop = stop_by_ && now >= *stop_by_;
  for (const ClientId id : roster_.ids()) {
    const Client& client = *roster_.find(id);
    if (!client.role) {
      dismiss(id, {wire::GoodbyeReason::kMatchOver, "the match has ended"});
    } else if (client.is_thin() && (must_stop || now - ended_at_ >= limits_.end_patience)) {
      dismiss(id);
    } else if (must_stop) {
      dismiss(id, {wire::GoodbyeReason::kShuttingDown, "the last ticks are unconfirmed"});
    }
  }
}

}  // namespace phalanx::match
