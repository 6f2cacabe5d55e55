#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "protocol/frames/frame.h"
#include "server/render/audience/audience.h"
#include "server/render/stream/backlog.h"
#include "server/render/stream/batch_stream.h"

namespace phalanx::render {

// One viewer's stream: its pace, slots, backlog and baseline.
class FrameStream {
 public:
  // It sends `map_pieces`, which must outlive it, before its first picture.
  FrameStream(const StyleBook& book, Audience& audience, frames::Setup setup,
              std::span<const frames::MapPiece> map_pieces,
              const frames::Subscription& subscription, bool game_in_every_frame);

  void subscribe(frames::Subscription subscription);
  void observe(const Happenings& happenings);
  // From now on frames wait for no rate, and show the tick as it is.
  void finish();

  // No earlier than this can a frame go out, whatever happens.
  Time rate_allows_at() const { return finished_ ? Time::min() : next_due_; }
  // None while there is nothing to tell.
  std::optional<Time> next_frame_time() const;
  std::vector<std::uint8_t> make_frame(FrameScratch& scratch, Time now);

 private:
  bool has_new_picture() const;
  bool would_be_stale() const;
  frames::Frame start_frame(Time now);
  void add_map_pieces(frames::Frame& frame);
  void choose_level();
  void add_agents(const FillSettings& settings, FrameScratch& scratch, Time now,
                  frames::Frame& frame);
  void add_effects(const FillSettings& settings, FrameScratch& scratch, Time now,
                   frames::Frame& frame);
  void add_moving_effects(const FillSettings& settings, FrameScratch& scratch,
                          frames::Frame& frame);
  void add_reports(Time now, frames::Frame& frame);
  void add_game(frames::Frame& frame);
  bool add_fog(Time now, bool urgent, frames::Frame& frame);
  void schedule_next(Time now);

  const StyleBook& book_;
  Audience& audience_;
  std::optional<frames::Setup> unsent_setup_;
  std::span<const frames::MapPiece> unsent_map_;
  const bool has_map_;
  const bool knows_outlines_;
  const bool game_in_every_frame_;
  frames::Subscription subscription_;
  sim::Rect area_;

  BatchStream<AgentKind> agents_;
  BatchStream<EffectKind> effects_;
  OneShotBacklog<Popup> popups_;
  OneShotBacklog<Burst> bursts_;
  HudBacklog hud_events_;
  GameBacklog game_news_;
  std::vector<std::uint16_t> moving_effect_batches_;  // that have yet to reach the tick

  // What the viewer has been sent.
  std::uint32_t sequence_ = 0;
  std::uint32_t tick_ = 0;
  std::uint64_t revision_ = 0;
  std::uint64_t reports_revision_ = 0;
  std::uint64_t obstacles_revision_ = 0;
  std::uint64_t fog_revision_ = 0;
  frames::StatusSets status_sets_{0};
  bool has_picture_ = false;
  bool has_baseline_ = false;
  bool resubscribed_ = true;
  bool overview_only_ = false;

  Time last_frame_ = Time::min();
  Time next_due_ = Time::min();
  Time reports_due_ = Time::min();
  Time overview_due_ = Time::min();
  bool finished_ = false;
};

}  // namespace phalanx::render
