#pragma once

#include <optional>

#include "protocol/replay/playback.h"
#include "server/match/pacing/tick_clock.h"
#include "server/match/session.h"

namespace phalanx::host {

// Plays a recording to thin clients, any of which may pause it, change its speed or seek. At the
// recording's end it stays where it is, unless it was given a last tick.
class PlaybackSession final : public match::Session {
 public:
  static constexpr std::uint32_t kMinSpeedPercent = 5;
  static constexpr std::uint32_t kMaxSpeedPercent = 6400;

  PlaybackSession(replay::Playback playback, std::uint32_t wait_for,
                  std::optional<sim::Tick> last_tick, const match::Limits& limits);

  tl::expected<void, std::string> pause(wire::Instant now) override;
  tl::expected<void, std::string> resume(wire::Instant now) override;
  bool begin_tick(wire::Instant now) override;
  void finish_tick(wire::Instant now) override;

  const sim::World& world() const override { return playback_.world(); }
  sim::TickHashes hashes() const override { return playback_.recorded_hashes(); }
  wire::MatchStatus status() const override;
  // What ended it, if the file did.
  const std::optional<replay::Error>& failure() const { return failure_; }

 private:
  void welcome(match::Client& client, wire::Instant now) override;
  bool handle(match::Client& client, const wire::Message& message, wire::Instant now) override;
  void advance_play(wire::Instant now) override;
  std::optional<wire::Instant> next_tick_time() const override;
  bool is_paused() const override { return is_paused_; }

  void control(const wire::PlaybackControl& request);
  sim::Tick final_tick() const;
  wire::MatchEnd recorded_end() const;

  replay::Playback playback_;
  std::optional<sim::Tick> last_tick_;
  bool is_paused_ = false;
  std::uint32_t speed_percent_ = 100;
  std::optional<sim::Tick> seek_to_;
  std::optional<match::TickClock> clock_;  // starts anew after each control
  std::optional<replay::Error> failure_;
};

}  // namespace phalanx::host
