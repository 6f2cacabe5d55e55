#pragma once

#include <optional>
#include <vector>

#include "server/match/seats/seats.h"

namespace phalanx::match {

// Whether play is paused, and by whom. A seat's pause is one of a few and runs out; an operator's
// lasts until the operator ends it.
class Pauses {
 public:
  Pauses(Duration timeout, Seats& seats, Effects& effects)
      : timeout_(timeout), seats_(seats), effects_(effects) {}

  // From the client that holds these seats, once play has started.
  wire::PauseRefusal request(const std::vector<sim::TeamId>& held, bool paused, Instant now);
  void pause_for_operator();
  void resume();
  void expire(Instant now);

  bool is_paused() const { return is_paused_; }
  void describe(wire::MatchStatus& status, Instant now) const;

 private:
  Duration timeout_;
  Seats& seats_;
  Effects& effects_;

  bool is_paused_ = false;
  std::optional<sim::TeamId> owner_;
  std::optional<Instant> ends_at_;
};

}  // namespace phalanx::match
