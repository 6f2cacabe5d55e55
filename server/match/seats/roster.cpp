#include "server/match/seats/roster.h"

#include <algorithm>
#include <cassert>

#include "protocol/wire/text.h"

namespace phalanx::match {
namespace {

using wire::GoodbyeReason;

constexpr std::size_t kMaxNameBytes = 64;
constexpr Rate kRefusalsLogged{.count = 10, .burst = std::chrono::seconds(1)};

// Others print it, so it holds nothing that steers a terminal.
std::string unique_name(const std::string& wanted, wire::Role role, ClientId id) {
  std::string name(wire::cut_text(wire::printable_text(wanted), kMaxNameBytes));
  if (name.empty()) name = role == wire::Role::kPeer ? "peer" : "viewer";
  return name + "#" + std::to_string(sim::raw(id));
}

std::uint8_t granted_frame_window(const wire::Hello& hello, const Limits& limits) {
  if (hello.role != wire::Role::kThin) return 0;
  const auto most = static_cast<std::uint8_t>(
      std::clamp<std::size_t>(limits.max_unacknowledged_frames, 1, UINT8_MAX));
  return hello.frame_window == 0 ? most : std::min(hello.frame_window, most);
}

}  // namespace

Roster::Roster(const sim::Scenario& scenario, const Limits& limits, const PlayRules& rules,
               Effects& effects)
    : limits_(limits),
      effects_(effects),
      seats_(scenario, rules, effects),
      admission_(scenario, limits, seats_) {}

void Roster::connect(ClientId id, std::string origin, Instant now) {
  assert(!clients_.contains(id));
  clients_.emplace(id, Client{.id = id,
                              .origin = std::move(origin),
                              .heartbeat = {now, limits_.heartbeat_timeout},
                              .connected_at = now,
                              .name = "#" + std::to_string(sim::raw(id))});
}

bool Roster::admit(Client& client, const wire::Hello& hello, Instant now) {
  assert(!client.role && client.seats.empty());
  client.name = unique_name(hello.name, hello.role, client.id);
  const auto admitted = std::ranges::count_if(
      clients_, [](const auto& entry) { return entry.second.role.has_value(); });
  const auto ticket = admission_.consider(hello, client.origin, admitted, now);
  if (!ticket) {
    drop(client.id, ticket.error());
    return false;
  }
  const Grant& grant = ticket->grant;
  if (!grant.name.empty()) client.name = unique_name(grant.name, hello.role, client.id);
  std::string text = client.name + " joined from " + client.origin +
                     (hello.role == wire::Role::kThin ? " as a thin client" : " as a peer");
  bool stays_ready = hello.keeps_readiness && !ticket->seats.empty();
  for (const sim::TeamId team : ticket->seats) {
    if (const auto holder = seats_[team].holder) {
      assert(*holder != client.id && seats_[team].is_kept_for(grant.identity));
      drop(*holder, {GoodbyeReason::kSeatReclaimed, client.name + " has its token"});
    }
    stays_ready = stays_ready && seats_[team].was_ready && seats_[team].is_kept_for(grant.identity);
    seats_.occupy(team, client.id, grant.identity, client.name);
    text += ", seat " + seats_[team].name;
  }
  client.role = hello.role;
  client.identity = grant.identity;
  client.build = hello.build;
  client.seats = ticket->seats;
  client.closes_orders = !client.seats.empty() && (hello.closes_orders || !client.is_thin());
  client.closed_at = now;
  client.frame_window = granted_frame_window(hello, limits_);
  client.is_ready = !hello.starts_unready || stays_ready;
  effects_.emplace_back(Log{text});
  return true;
}

void Roster::note_readiness(bool has_started) {
  for (const Seat& seat : seats_.all()) {
    if (!seat.holder) continue;
    const Client& client = clients_.at(*seat.holder);
    if (!client.has_loaded) continue;
    seats_[seat.team].state =
        has_started || client.is_ready ? wire::SeatState::kReady : wire::SeatState::kUnready;
  }
}

void Roster::drop(ClientId id, const wire::Goodbye& goodbye) {
  const Client* client = find(id);
  if (client == nullptr) return;
  const GoodbyeReason reason = goodbye.reason;
  const bool is_orderly = reason == GoodbyeReason::kLeft || reason == GoodbyeReason::kMatchOver;
  for (const sim::TeamId team : client->seats) {
    assert(seats_[team].holder == id);
    seats_[team].was_ready = client->is_ready;
    if (are_seats_frozen_) {
      seats_[team].holder.reset();
    } else {
      seats_.vacate(team, /*may_return=*/!is_orderly && reason != GoodbyeReason::kKicked);
    }
  }
  send(id, goodbye);
  effects_.emplace_back(Close{id, reason});
  if (client->role || refusals_.admit(kRefusalsLogged, client->connected_at)) {
    const std::string fate =
        client->role ? " is gone (" : " from " + client->origin + " is refused (";
    effects_.emplace_back(
        Log{client->name + fate + wire::printable_text(describe(goodbye)) + ")", !is_orderly});
  }
  clients_.erase(id);
}

void Roster::check_heartbeats(Instant now) {
  for (const ClientId id : ids()) {
    Client& client = clients_.at(id);
    if (client.heartbeat.has_expired(now)) {
      drop(id, {GoodbyeReason::kHeartbeatTimeout, "the client has gone silent"});
    } else if (const auto ping = client.heartbeat.poll_ping(now)) {
      send(id, *ping);
    }
  }
}

Client* Roster::find(ClientId id) {
  const auto found = clients_.find(id);
  return found == clients_.end() ? nullptr : &found->second;
}

std::vector<ClientId> Roster::ids() const {
  std::vector<ClientId> ids;
  ids.reserve(clients_.size());
  for (const auto& [id, client] : clients_) ids.push_back(id);
  return ids;
}

std::vector<wire::ClientStatus> Roster::statuses() const {
  std::vector<wire::ClientStatus> statuses;
  for (const auto& [id, client] : clients_) {
    if (!client.role) continue;
    statuses.push_back(
        {.name = client.name,
         .role = *client.role,
         .lag_ticks = static_cast<std::uint32_t>(client.lag_ticks),
         .id = sim::raw(id),
         .round_trip_ms = whole_ms(client.heartbeat.round_trip().value_or(Duration{}))});
    for (const sim::TeamId team : client.seats) {
      statuses.back().seats.push_back(static_cast<std::uint8_t>(team));
    }
  }
  std::stable_partition(statuses.begin(), statuses.end(),
                        [](const wire::ClientStatus& status) { return !status.seats.empty(); });
  return statuses;
}

}  // namespace phalanx::match
