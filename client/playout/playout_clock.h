#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "protocol/wire/heartbeat.h"

namespace phalanx::client {

// The clock of an adaptive jitter buffer: it says which moment of the match should be on screen.
// It runs evenly, and just late enough that nearly every tick or frame has come before it is
// needed. A single stall does not move it, so the picture is back on time as soon as data is.
// docs/playing.md gives the method, and client/web/library/src/battle/clock.ts is its twin.
class PlayoutClock {
 public:
  // Learns the tick rate from a Welcome, and pauses and speeds from a MatchStatus. Until it has a
  // rate, and in lockstep pacing, everything is due at once.
  void observe(const wire::Message& message);
  void on_arrival(std::uint32_t tick, wire::Instant now);
  void advance(wire::Instant now);

  // Whether to show the next that has arrived, as of the last advance.
  bool is_due(std::uint32_t next_tick) const;
  void show(std::uint32_t tick);

  // What is shown, and what was shown before it.
  std::uint32_t tick() const { return tick_; }
  std::uint32_t previous_tick() const { return previous_tick_; }
  // How far to draw things from the previous tick toward the present one, from 0 to 1, as of the
  // last advance.
  double fraction() const;
  // The tick, with its fraction, that belongs on screen. Never beyond the latest arrival.
  double position(wire::Instant now) const;
  // How long arrivals wait to be shown, on average.
  wire::Duration delay() const;

 private:
  void take_sample(double lateness_s);
  double quantile_s(double share) const;

  double period_s_ = 0;
  double nominal_period_s_ = 0;
  wire::Phase phase_ = wire::Phase::kWaiting;

  // Of each recent arrival: its time, less the match time from which it was needed.
  std::deque<double> lateness_s_;
  bool is_history_stale_ = false;
  double wanted_offset_s_ = 0;
  double offset_s_ = 0;  // from match time to the time at which it is shown
  std::optional<std::uint32_t> latest_tick_;
  wire::Instant arrived_at_;
  wire::Instant advanced_at_;

  double position_ = 0;
  bool has_shown_ = false;
  std::uint32_t tick_ = 0;
  std::uint32_t previous_tick_ = 0;
};

}  // namespace phalanx::client
