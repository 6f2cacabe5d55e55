#include "server/match/seats/pauses.h"

#include <algorithm>
#include <cassert>

namespace phalanx::match {

wire::PauseRefusal Pauses::request(const std::vector<sim::TeamId>& held, bool paused, Instant now) {
  if (paused == is_paused_) return wire::PauseRefusal::kWrongPhase;
  if (!paused) {
    if (!owner_ || std::ranges::count(held, *owner_) == 0) return wire::PauseRefusal::kNotYours;
    resume();
    return wire::PauseRefusal::kNone;
  }
  const auto payer = std::ranges::find_if(
      held, [this](sim::TeamId team) { return seats_.pauses_left(seats_[team]) > 0; });
  if (payer == held.end()) return wire::PauseRefusal::kNoneLeft;

  Seat& seat = seats_[*payer];
  ++seat.pauses;
  assert(!owner_ && !ends_at_);  // nothing is left of an earlier pause
  is_paused_ = true;
  owner_ = seat.team;
  if (timeout_ > Duration::zero()) ends_at_ = now + timeout_;
  effects_.emplace_back(Log{"seat " + seat.name + " has paused the match"});
  return wire::PauseRefusal::kNone;
}

void Pauses::pause_for_operator() {
  is_paused_ = true;
  owner_.reset();
  ends_at_.reset();
  effects_.emplace_back(Log{"the operator has paused the match"});
}

void Pauses::resume() {
  if (!std::exchange(is_paused_, false)) return;
  owner_.reset();
  ends_at_.reset();
  effects_.emplace_back(Log{"play goes on"});
}

// Grace periods stand still in a pause, so one with no end must not outlast its owner's connection.
void Pauses::expire(Instant now) {
  if (!owner_) return;
  assert(is_paused_);
  const Seat& seat = seats_[*owner_];
  const bool goes_on = ends_at_ ? now < *ends_at_ && seat.is_attended() : seat.holder.has_value();
  if (!goes_on) resume();
}

void Pauses::describe(wire::MatchStatus& status, Instant now) const {
  if (owner_) status.paused_by = static_cast<std::uint8_t>(*owner_);
  if (ends_at_) status.phase_left_ms = whole_ms(*ends_at_ - now);
}

}  // namespace phalanx::match
