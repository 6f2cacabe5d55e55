#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/match/effects.h"
#include "server/match/limits.h"
#include "server/match/seats.h"

namespace phalanx::match {

struct Client {
  ClientId id;
  std::string origin;
  wire::Heartbeat heartbeat;
  Instant connected_at;

  // From its Hello.
  std::optional<wire::Role> role;
  std::string name;  // unique, as in "bot#3"
  std::string build;
  std::vector<sim::TeamId> seats;
  bool closes_orders = false;
  std::uint8_t frame_window = 0;

  bool is_ready = false;  // a peer has confirmed its first world; a thin client has subscribed
  sim::Tick closed_through{};
  Instant closed_at;
  std::int32_t lag_ticks = 0;

  bool is_thin() const { return role == wire::Role::kThin; }
};

// Every connection from its opening to its Goodbye: the handshake, seats and heartbeats.
class Roster {
 public:
  Roster(const sim::Scenario& scenario, const Limits& limits, Effects& effects);

  void connect(ClientId id, std::string origin, Instant now);
  // Gives the client its role and seats, or else drops it with the reason.
  bool admit(Client& client, const wire::Hello& hello, Instant now);
  // Tells the client why and closes its connection, unless it has gone already.
  void drop(ClientId id, const wire::Goodbye& goodbye, Instant now);
  // Pings, and drops those who are silent or have not said Hello in time.
  void check_heartbeats(Instant now);

  void send(ClientId id, const wire::Message& message) { send(id, make_packet(message)); }
  void send(ClientId id, Packet packet) { effects_.emplace_back(Send{id, std::move(packet)}); }

  Client* find(ClientId id);
  const std::map<ClientId, Client>& clients() const { return clients_; }
  // A copy, for loops that drop clients.
  std::vector<ClientId> ids() const;
  std::vector<wire::ClientStatus> statuses() const;
  Seats& seats() { return seats_; }

 private:
  std::optional<wire::Goodbye> refusal_of(const wire::Hello& hello) const;

  Limits limits_;
  Effects& effects_;
  std::int32_t rules_version_;
  std::vector<std::string> extensions_;
  Seats seats_;
  std::map<ClientId, Client> clients_;
};

}  // namespace phalanx::match
