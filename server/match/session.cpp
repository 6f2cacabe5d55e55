#include "server/match/session.h"

#include <algorithm>

#include "protocol/desync/reports.h"

namespace phalanx::match {
namespace {

// Timeouts are checked, and viewers get a status, this often.
constexpr Duration kHousekeepingPeriod = std::chrono::milliseconds(250);

}  // namespace

Session::Session(const sim::Scenario& scenario, const Limits& limits, std::uint32_t wait_for)
    : limits_(limits),
      roster_(scenario, limits, effects_),
      wait_for_(wait_for),
      waiting_for_(wait_for) {}

void Session::connect(ClientId id, std::string origin, Instant now) {
  roster_.connect(id, std::move(origin), now);
}

void Session::receive(ClientId id, const wire::Message& message, Instant now) {
  Client* client = roster_.find(id);
  if (client == nullptr) return;  // it was on its way when the client was dropped
  client->heartbeat.heard(now);
  if (!client->role) return greet(*client, message, now);
  if (!handle_common(*client, message, now) && !handle(*client, message, now)) {
    roster_.drop(id, {wire::GoodbyeReason::kBadMessage, "a message came out of turn"}, now);
  }
}

void Session::disconnect(ClientId id, const wire::Goodbye& cause, Instant now) {
  roster_.drop(id, cause, now);
}

void Session::last_frame_gone(ClientId id, Instant now) { dismiss(id, now); }

void Session::stop(Instant now) {
  if (!ending_) end(wire::EndCause::kStopped, now);
  if (!stop_by_) stop_by_ = now + limits_.stop_patience;
}

void Session::advance(Instant now) {
  if (now >= next_housekeeping_) {
    next_housekeeping_ = now + kHousekeepingPeriod;
    roster_.check_heartbeats(now);
    send_status();
  }
  if (ending_) drop_stragglers(now);
  if (!has_started()) count_ready_clients();
  advance_play(now);
}

Instant Session::next_deadline() const {
  return std::min(next_housekeeping_, next_tick_time().value_or(next_housekeeping_));
}

wire::MatchStatus Session::status() const {
  return {.tick = desync::to_wire(world().tick()),
          .state_hash = hashes().state,
          .grid_hash = hashes().grid,
          .waiting_for = waiting_for_,
          .clients = roster_.statuses()};
}

int Session::peer_count() const {
  return static_cast<int>(std::ranges::count_if(
      roster_.clients(), [](const auto& entry) { return entry.second.role == wire::Role::kPeer; }));
}

void Session::greet(Client& client, const wire::Message& message, Instant now) {
  const auto* hello = std::get_if<wire::Hello>(&message);
  if (hello == nullptr) {
    // A client's heartbeat may run ahead of its Hello.
    if (std::holds_alternative<wire::Ping>(message)) return;
    roster_.drop(client.id, {wire::GoodbyeReason::kBadMessage, "Hello must come first"}, now);
  } else if (roster_.admit(client, *hello, now)) {
    welcome(client, now);
  }
}

wire::Welcome Session::basic_welcome(const Client& client) {
  return {.client_id = sim::raw(client.id),
          .tick_rate_hz = static_cast<std::uint32_t>(world().scenario().tick_rate_hz),
          .tick = desync::to_wire(world().tick()),
          .teams = roster_.seats().names()};
}

bool Session::handle_common(Client& client, const wire::Message& message, Instant now) {
  if (const auto* ping = std::get_if<wire::Ping>(&message)) {
    roster_.send(client.id, wire::Pong{ping->stamp});
  } else if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) {
    roster_.drop(client.id, *goodbye, now);
  } else if (const auto* request = std::get_if<wire::Subscribe>(&message);
             request != nullptr && client.is_thin()) {
    subscribe(client, *request, now);
  } else if (std::holds_alternative<wire::FrameAck>(message)) {
    effects_.emplace_back(FrameAcknowledged{client.id});
  } else {
    return std::holds_alternative<wire::Pong>(message);
  }
  return true;
}

void Session::subscribe(Client& client, const wire::Subscribe& request, Instant now) {
  const auto subscription = frames::read_subscription(request.payload);
  if (!subscription) {
    return roster_.drop(client.id, {wire::GoodbyeReason::kBadMessage, subscription.error()}, now);
  }
  client.is_ready = true;
  const auto team = client.seats.empty() ? std::nullopt : std::optional(client.seats.front());
  effects_.emplace_back(StreamFrames{client.id, team, client.frame_window, *subscription});
}

void Session::count_ready_clients() {
  const auto ready = static_cast<std::uint32_t>(std::ranges::count_if(
      roster_.clients(), [](const auto& entry) { return entry.second.is_ready; }));
  waiting_for_ = wait_for_ - std::min(wait_for_, ready);
}

void Session::send_status() {
  wire::MatchStatus current = status();
  const Packet for_spectators = make_packet(current);
  current.state_hash = current.grid_hash = 0;  // they depend on what the fog hides
  const Packet for_players = make_packet(current);
  for (const auto& [id, client] : roster_.clients()) {
    if (client.is_thin()) roster_.send(id, client.seats.empty() ? for_spectators : for_players);
  }
}

void Session::end(wire::EndCause cause, Instant now) {
  if (!ending_) {
    ended_at_ = now;
    effects_.emplace_back(SendLastFrames{});
  }
  ending_ = {cause, desync::to_wire(world().tick()), hashes().state, hashes().grid,
             world().winner_name().value_or("")};
}

void Session::dismiss(ClientId id, Instant now) {
  if (!ending_ || roster_.find(id) == nullptr) return;
  roster_.send(id, *ending_);
  roster_.drop(id, {wire::GoodbyeReason::kMatchOver}, now);
}

void Session::drop_stragglers(Instant now) {
  const bool must_stop = stop_by_ && now >= *stop_by_;
  for (const ClientId id : roster_.ids()) {
    const Client& client = *roster_.find(id);
    if (!client.role) {
      roster_.drop(id, {wire::GoodbyeReason::kMatchOver, "the match has ended"}, now);
    } else if (client.is_thin() && (must_stop || now - ended_at_ >= limits_.end_patience)) {
      dismiss(id, now);
    } else if (must_stop) {
      roster_.drop(id, {wire::GoodbyeReason::kTooFarBehind, "the daemon is stopping"}, now);
    }
  }
}

}  // namespace phalanx::match
