#pragma once

#include <deque>
#include <set>
#include <vector>

#include "server/match/seats/roster.h"

namespace phalanx::match {

// Hands notices to the clients that want them. A seat gets its own and everyone's, and a spectator
// every message, no sooner than the frames that it belongs with.
class Notifier {
 public:
  // Beyond this many, the oldest that wait for the spectators' delay are lost.
  static constexpr std::size_t kMaxDelayed = 65'536;

  explicit Notifier(Roster& roster) : roster_(roster) {}

  void set_spectator_delay(Duration delay) { delay_ = delay; }
  void add_client(ClientId id);

  void tell(const std::vector<wire::Notice>& notices, Instant now);
  // Sends the delayed ones that are due.
  void advance(Instant now);

 private:
  struct Delayed {
    Instant due;
    Packet packet;
  };

  bool is_delayed(const Client& client) const;
  std::vector<const Client*> listeners();

  Roster& roster_;
  Duration delay_{};
  std::set<ClientId> clients_;
  std::deque<Delayed> delayed_;
};

}  // namespace phalanx::match
