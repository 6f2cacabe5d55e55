#pragma once

#include <cstdint>
#include <optional>

#include "server/match/pacing/tick_clock.h"

namespace phalanx::match {

// Paces a realtime match. When ticks keep falling behind it first sheds frames, and if that is not
// enough, slows the clock to what the machine can do. It takes both back as the load allows.
class Governor {
 public:
  explicit Governor(std::int32_t tick_rate_hz);

  // At the start of play, and after a pause.
  void restart(Instant now);
  Instant next_due() const { return clock_.next_due(); }
  // Says whether the tick is late.
  bool start_tick(Instant now);
  void finish_tick(Instant now);

  wire::Load load() const { return load_; }
  std::uint32_t speed_percent() const { return speed_percent_; }
  // Whether viewers get to see this tick.
  bool shows(std::int32_t tick) const;

 private:
  // The ticks since the load was last judged.
  struct Sample {
    Instant opened_at;
    Duration first_lateness{};
    std::int64_t ticks = 0;
    std::int64_t late_ticks = 0;
    Duration busy{};
  };

  void judge(const Sample& sample, Duration lateness, Instant now);
  void ease(const Sample& sample, Instant now);
  void set_speed(std::int64_t percent, Instant now);

  std::int32_t tick_rate_hz_;
  TickClock clock_;
  wire::Load load_ = wire::Load::kNormal;
  std::uint32_t speed_percent_ = 100;

  std::optional<Sample> sample_;
  Instant tick_started_at_;
  Duration calm_for_{};
  Duration calm_needed_;  // grows with each relapse, so that the load does not flap
};

}  // namespace phalanx::match
