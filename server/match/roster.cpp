#include "server/match/roster.h"

#include <algorithm>

namespace phalanx::match {
namespace {

using wire::GoodbyeReason;

constexpr std::size_t kMaxNameBytes = 64;

std::string unique_name(const wire::Hello& hello, ClientId id) {
  std::string name = hello.name;
  if (name.empty()) name = hello.role == wire::Role::kPeer ? "peer" : "viewer";
  if (name.size() > kMaxNameBytes) {
    std::size_t size = kMaxNameBytes;
    while (size > 0 && (name[size] & 0xc0) == 0x80) --size;  // not inside a UTF-8 character
    name.resize(size);
  }
  return name + "#" + std::to_string(sim::raw(id));
}

}  // namespace

Roster::Roster(const sim::Scenario& scenario, const Limits& limits, Effects& effects)
    : limits_(limits), effects_(effects), rules_version_(scenario.rules_version), seats_(scenario) {
  for (const auto& extension : scenario.extensions) extensions_.push_back(extension.name);
}

void Roster::connect(ClientId id, std::string origin, Instant now) {
  clients_.emplace(id, Client{.id = id,
                              .origin = std::move(origin),
                              .heartbeat = {now, limits_.heartbeat_timeout},
                              .connected_at = now,
                              .name = "#" + std::to_string(sim::raw(id))});
}

bool Roster::admit(Client& client, const wire::Hello& hello, Instant now) {
  client.name = unique_name(hello, client.id);
  const auto refusal = refusal_of(hello);
  const auto teams = seats_.check_claim(hello, now);
  if (refusal || !teams) {
    drop(client.id, refusal ? *refusal : teams.error(), now);
    return false;
  }
  for (const sim::TeamId team : *teams) {
    if (const auto holder = seats_.holder(team)) {
      drop(*holder, {GoodbyeReason::kSeatReclaimed, client.name + " has its token"}, now);
    }
    seats_.occupy(team, client.id, hello.token);
  }
  client.role = hello.role;
  client.build = hello.build;
  client.seats = *teams;
  client.closes_orders = !teams->empty() && (hello.closes_orders || !client.is_thin());
  client.closed_at = now;
  client.frame_window = hello.frame_window;

  std::string text = client.name + " joined from " + client.origin +
                     (client.is_thin() ? " as a thin client" : " as a peer");
  for (const sim::TeamId team : *teams) text += ", seat " + seats_.names()[raw(team)];
  effects_.emplace_back(Log{text});
  return true;
}

std::optional<wire::Goodbye> Roster::refusal_of(const wire::Hello& hello) const {
  const auto versions = [](std::uint32_t ours, std::uint32_t theirs) {
    return "the match needs version " + std::to_string(ours) + ", and the client has " +
           std::to_string(theirs);
  };
  if (hello.wire_version != wire::kWireVersion) {
    return {{GoodbyeReason::kWrongWireVersion, versions(wire::kWireVersion, hello.wire_version)}};
  }
  const auto admitted = std::ranges::count_if(
      clients_, [](const auto& entry) { return entry.second.role.has_value(); });
  if (static_cast<std::size_t>(admitted) >= limits_.max_clients) {
    return {{GoodbyeReason::kServerFull, "it has " + std::to_string(admitted) + " clients"}};
  }
  if (hello.role == wire::Role::kThin) {
    if (hello.seats.size() <= 1) return std::nullopt;
    return {{GoodbyeReason::kBadMessage, "a thin client takes one seat at most"}};
  }
  if (hello.rules_version < static_cast<std::uint32_t>(rules_version_)) {
    return {{GoodbyeReason::kWrongRulesVersion, versions(rules_version_, hello.rules_version)}};
  }
  for (const std::string& extension : extensions_) {
    if (std::ranges::count(hello.extensions, extension) == 0) {
      return {{GoodbyeReason::kWrongExtensions,
               "the match uses the extension '" + extension + "', which the client lacks"}};
    }
  }
  return std::nullopt;
}

void Roster::drop(ClientId id, const wire::Goodbye& goodbye, Instant now) {
  const Client* client = find(id);
  if (client == nullptr) return;
  const GoodbyeReason reason = goodbye.reason;
  const bool is_orderly = reason == GoodbyeReason::kLeft || reason == GoodbyeReason::kMatchOver;
  for (const sim::TeamId team : client->seats) {
    seats_.vacate(team, is_orderly ? now : now + limits_.seat_reservation);
  }
  send(id, goodbye);
  effects_.emplace_back(Close{id, reason});
  effects_.emplace_back(Log{client->name + " is gone (" + describe(goodbye) + ")", !is_orderly});
  clients_.erase(id);
}

void Roster::check_heartbeats(Instant now) {
  for (const ClientId id : ids()) {
    Client& client = clients_.at(id);
    if (!client.role) {
      if (now - client.connected_at >= limits_.handshake_timeout) {
        drop(id, {GoodbyeReason::kHandshakeTimeout, "no Hello came"}, now);
      }
    } else if (client.heartbeat.has_expired(now)) {
      drop(id, {GoodbyeReason::kHeartbeatTimeout, "the client has gone silent"}, now);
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
        {client.name, *client.role, {}, static_cast<std::uint32_t>(client.lag_ticks)});
    for (const sim::TeamId team : client.seats) {
      statuses.back().seats.push_back(static_cast<std::uint8_t>(team));
    }
  }
  return statuses;
}

}  // namespace phalanx::match
