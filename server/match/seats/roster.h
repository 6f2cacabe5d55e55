#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/match/effects.h"
#include "server/match/seats/admission.h"
#include "server/match/seats/seats.h"

namespace phalanx::match {

struct Client {
  ClientId id;
  std::string origin;
  wire::Heartbeat heartbeat;
  Instant connected_at;

  // From its Hello.
  std::optional<wire::Role> role;
  std::string name;  // unique, as in "bot#3"
  std::string identity;
  std::string build;
  std::vector<sim::TeamId> seats;
  bool closes_orders = false;
  std::uint8_t frame_window = 0;

  bool has_loaded = false;  // a peer has confirmed its first world; a thin client has subscribed
  bool is_ready = true;
  sim::Tick closed_through{};
  Instant closed_at;
  std::int32_t lag_ticks = 0;
  RateMeter orders;
  RateMeter requests;

  bool is_thin() const { return role == wire::Role::kThin; }
};

// Every connection from its opening to its Goodbye: the handshake, seats and heartbeats.
class Roster {
 public:
  Roster(const sim::Scenario& scenario, const Limits& limits, const PlayRules& rules,
         Effects& effects);

  void connect(ClientId id, std::string origin, Instant now);
  // Gives the client its role and seats, or else drops it with the reason.
  bool admit(Client& client, const wire::Hello& hello, Instant now);
  // Tells the client why and closes its connection, unless it has gone already.
  void drop(ClientId id, const wire::Goodbye& goodbye);
  // Pings, and drops those who are silent.
  void check_heartbeats(Instant now);
  // Brings the state of each seat that has a player up to date.
  void note_readiness(bool has_started);
  // From now on those who go leave their seats as they were.
  void freeze_seats() { are_seats_frozen_ = true; }

  void send(ClientId id, const wire::Message& message) { send(id, make_packet(message)); }
  void send(ClientId id, Packet packet) { effects_.emplace_back(Send{id, std::move(packet)}); }

  Client* find(ClientId id);
  const std::map<ClientId, Client>& clients() const { return clients_; }
  // A copy, for loops that drop clients.
  std::vector<ClientId> ids() const;
  // Those with seats come first.
  std::vector<wire::ClientStatus> statuses() const;
  Seats& seats() { return seats_; }
  const Seats& seats() const { return seats_; }
  Admission& admission() { return admission_; }

 private:
  Limits limits_;
  Effects& effects_;
  Seats seats_;
  Admission admission_;
  RateMeter refusals_;
  bool are_seats_frozen_ = false;
  std::map<ClientId, Client> clients_;
};

}  // namespace phalanx::match
