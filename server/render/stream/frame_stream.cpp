#include "server/render/stream/frame_stream.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace phalanx::render {
namespace {

using frames::Array;
using frames::Encoding;
using namespace std::chrono_literals;

constexpr Duration kReportPeriod = 200ms;
constexpr Duration kOverviewPeriod = 500ms;
// When the match pauses, reports that were held back go out after this long.
constexpr Duration kReportPatience = 500ms;
constexpr std::uint16_t kDefaultOverviewCells = 256;
// A frame takes no more of the map's pieces once it has this many, or this many bytes of them.
constexpr std::size_t kMapPiecesInFrame = 16;
constexpr std::size_t kMapBytesInFrame = std::size_t{256} << 10U;

sim::Rect area_of(const std::optional<frames::Area>& view) {
  constexpr double kLimit = sim::bounds::kAny.max;
  const auto subcm = [&](double cm) {
    return static_cast<std::int32_t>(std::clamp(cm * sim::kSubcmPerCm, -kLimit, kLimit));
  };
  const frames::Area area = view.value_or(frames::Area{-kLimit, -kLimit, kLimit, kLimit});
  return {{subcm(area.min_x), subcm(area.min_y)}, {subcm(area.max_x), subcm(area.max_y)}};
}

// Velocity predicts nothing across a seek or a long gap.
std::int32_t lead_q8_over(std::int64_t ticks, const frames::Steps& steps, int tick_rate_hz) {
  if (ticks <= 0 || ticks > tick_rate_hz) return 0;
  const double seconds = static_cast<double>(ticks) / tick_rate_hz;
  return static_cast<std::int32_t>(
      std::lround(256 * seconds * steps.velocity_cm_s / steps.position_cm));
}

template <class Column>
const Rows<Column>& no_rows() {
  static const Rows<Column> none = [] {
    Rows<Column> rows;
    rows.columns.resize(1);
    return rows;
  }();
  return none;
}

}  // namespace

FrameStream::FrameStream(const StyleBook& book, Audience& audience, frames::Setup setup,
                         std::span<const frames::MapPiece> map_pieces,
                         const frames::Subscription& subscription, bool game_in_every_frame)
    : book_(book),
      audience_(audience),
      unsent_setup_(std::move(setup)),
      unsent_map_(map_pieces),
      has_map_(subscription.map),
      knows_outlines_(subscription.outlines),
      game_in_every_frame_(game_in_every_frame),
      subscription_(subscription),
      area_(area_of(subscription.view)) {}

void FrameStream::subscribe(frames::Subscription subscription) {
  subscription.game = subscription_.game;
  if (finished_ && subscription.whole_last_frame) subscription.view.reset();
  if (subscription == subscription_) return;
  if (subscription.encoding != subscription_.encoding) has_baseline_ = false;
  if (subscription.rate_hz > subscription_.rate_hz && has_picture_) {
    next_due_ = std::min(next_due_, last_frame_ + duration_of(1 / double{subscription.rate_hz}));
  }
  if (subscription.overview_cells != subscription_.overview_cells) overview_due_ = Time::min();
  if (subscription.arrays != subscription_.arrays) reports_due_ = Time::min();
  if (!subscription.arrays.has(Array::kPopups)) popups_.clear();
  if (!subscription.arrays.has(Array::kBursts)) bursts_.clear();
  subscription_ = subscription;
  area_ = area_of(subscription.view);
  resubscribed_ = true;
}

void FrameStream::finish() {
  finished_ = true;
  subscribe(subscription_);
}

void FrameStream::observe(const Happenings& happenings) {
  const frames::ArraySet arrays = subscription_.arrays;
  if (arrays.has(Array::kHud)) {
    for (const frames::HudEvent& event : happenings.hud_events) hud_events_.add(event);
    if (subscription_.game) game_news_.add(happenings.game_news);
  }
  if (overview_only_) return;
  if (arrays.has(Array::kPopups)) {
    for (const Popup& popup : happenings.one_shots.popups) {
      if (area_.contains(popup.at)) popups_.add(popup);
    }
  }
  if (arrays.has(Array::kBursts)) {
    for (const Burst& burst : happenings.one_shots.bursts) {
      if (area_.overlaps(sim::Rect::around(burst.at, burst.length_subcm))) bursts_.add(burst);
    }
  }
}

bool FrameStream::has_new_picture() const {
  return resubscribed_ || revision_ != audience_.revision();
}

// A view that has had to wait for the rate gives way to the next tick's, if that comes in time. The
// rate stays the same, and each frame leaves as its tick ends.
bool FrameStream::would_be_stale() const {
  return !finished_ && !resubscribed_ && audience_.view_time() < next_due_ &&
         subscription_.rate_hz <= static_cast<float>(book_.scenario.tick_rate_hz);
}

std::optional<Time> FrameStream::next_frame_time() const {
  if (!audience_.has_view()) return std::nullopt;
  if (has_new_picture() && would_be_stale()) {
    const Duration tick_period = duration_of(1.0 / book_.scenario.tick_rate_hz);
    return std::max(next_due_, audience_.view_time() + 3 * tick_period / 2);
  }
  if (has_new_picture() || !moving_effect_batches_.empty()) return rate_allows_at();
  if (reports_revision_ == revision_) return std::nullopt;
  return finished_ ? Time::min() : std::max(next_due_, last_frame_ + kReportPatience);
}

std::vector<std::uint8_t> FrameStream::make_frame(FrameScratch& scratch, Time now) {
  assert(audience_.has_view());
  const int tick_rate_hz = book_.scenario.tick_rate_hz;
  frames::Frame frame = start_frame(now);
  add_map_pieces(frame);
  ++sequence_;
  if (frame.header.map_only) return scratch.writer.write(frame);

  const bool has_heights = has_map_ || subscription_.encoding == Encoding::kPlain;
  const double ticks_since = double{frame.header.time_since_tick_s} * tick_rate_hz;
  const FillSettings settings{book_, subscription_, steps_of(subscription_.encoding, tick_rate_hz),
                              finished_ ? 1 : std::min(ticks_since, 1.0),
                              has_heights ? book_.map.get() : nullptr};
  if (has_new_picture()) {
    choose_level();
    add_agents(settings, scratch, now, frame);
    add_effects(settings, scratch, now, frame);
  } else if (!moving_effect_batches_.empty()) {
    add_moving_effects(settings, scratch, frame);
  }
  if (settings.tick_fraction == 1) moving_effect_batches_.clear();
  frame.header.overview_only = overview_only_;
  add_reports(now, frame);

  tick_ = frame.header.tick;
  revision_ = audience_.revision();
  has_baseline_ = frame.packed.has_value();
  resubscribed_ = false;
  schedule_next(now);
  return scratch.writer.write(frame);
}

frames::Frame FrameStream::start_frame(Time now) {
  frames::Frame frame{.header = audience_.header(), .setup = std::exchange(unsent_setup_, {})};
  if (frame.setup && frame.setup->catalogue) audience_.complete(*frame.setup->catalogue);
  frame.header.sequence = sequence_;
  frame.header.arrays = subscription_.arrays;
  frame.header.time_since_tick_s =
      static_cast<float>(std::max(0.0, seconds_of(now - audience_.view_time())));
  if (subscription_.encoding == Encoding::kPacked) {
    const int tick_rate_hz = book_.scenario.tick_rate_hz;
    const frames::Steps steps = steps_of(Encoding::kPacked, tick_rate_hz);
    const std::int64_t ticks = has_baseline_ ? std::int64_t{frame.header.tick} - tick_ : 0;
    frame.packed = {.keyframe = !has_baseline_,
                    .steps = steps,
                    .lead_q8 = lead_q8_over(ticks, steps, tick_rate_hz)};
  }
  return frame;
}

// These frames wait for no rate, since the first picture waits for them.
void FrameStream::add_map_pieces(frames::Frame& frame) {
  std::size_t bytes = 0;
  while (!unsent_map_.empty() && frame.map_pieces.size() < kMapPiecesInFrame &&
         bytes < kMapBytesInFrame) {
    bytes += frame.map_pieces.emplace_back(unsent_map_.front()).size();
    unsent_map_ = unsent_map_.subspan(1);
  }
  frame.header.map_only = !unsent_map_.empty();
}

// Units come back a tenth below the limit, so that a count near it does not flicker.
void FrameStream::choose_level() {
  const std::uint32_t max_units = subscription_.max_units;
  const std::uint32_t limit = overview_only_ ? max_units - max_units / 10 : max_units;
  overview_only_ =
      max_units == 0 || (max_units < static_cast<std::uint32_t>(sim::bounds::kMaxUnits) &&
                         audience_.units_in(area_) > limit);
  if (overview_only_) {
    popups_.clear();
    bursts_.clear();
  }
}

void FrameStream::add_agents(const FillSettings& settings, FrameScratch& scratch, Time now,
                             frames::Frame& frame) {
  const auto rows = [&](Encoding encoding) -> const AgentRows& {
    return overview_only_ ? no_rows<frames::AgentColumn>() : audience_.agents(encoding);
  };
  agents_.show(rows(Encoding::kPlain), area_, now);
  for (const Popup& popup : popups_.waiting) {
    agents_.add_one_shot(
        static_cast<RowKey>(popup.unit),
        {popup.at.x, popup.at.y, sim::raw(popup.kind), popup.value_milli, popup.offset_cm}, now);
  }
  frame.header.dropped_popups = popups_.dropped;
  popups_.clear();
  agents_.close_idle(duration_of(book_.idle_batch_s), now, frame);
  agents_.write(agents_.batches_to_send(resubscribed_), rows(subscription_.encoding), settings,
                scratch, frame);
  if (subscription_.game && audience_.status_sets() != status_sets_) {
    frame.status_sets = status_sets_ = audience_.status_sets();
  }
}

void FrameStream::add_effects(const FillSettings& settings, FrameScratch& scratch, Time now,
                              frames::Frame& frame) {
  const bool shown = !overview_only_ && subscription_.arrays.has(Array::kAttachedEffects);
  const auto rows = [&](Encoding encoding) -> const EffectRows& {
    return shown ? audience_.effects(encoding) : no_rows<frames::EffectColumn>();
  };
  effects_.show(rows(Encoding::kPlain), area_, now);
  for (const Burst& burst : bursts_.waiting) {
    effects_.add_one_shot(
        std::nullopt, {burst.at.x, burst.at.y, burst.style, burst.yaw, burst.length_subcm}, now);
  }
  frame.header.dropped_bursts = bursts_.dropped;
  bursts_.clear();
  effects_.close_idle(duration_of(book_.idle_batch_s), now, frame);

  const EffectRows& encoded = rows(subscription_.encoding);
  moving_effect_batches_ = effects_.batches_to_send(resubscribed_);
  effects_.write(moving_effect_batches_, encoded, settings, scratch, frame);
  std::erase_if(moving_effect_batches_, [&](std::uint16_t index) {
    return !moves_between_ticks(effects_.slots().batches()[index], encoded, book_);
  });
}

void FrameStream::add_moving_effects(const FillSettings& settings, FrameScratch& scratch,
                                     frames::Frame& frame) {
  effects_.write(moving_effect_batches_, audience_.effects(subscription_.encoding), settings,
                 scratch, frame);
}

void FrameStream::add_reports(Time now, frames::Frame& frame) {
  const std::uint16_t cells = subscription_.overview_cells;
  const bool catching_up =
      !has_new_picture() && frame.header.time_since_tick_s >= seconds_of(kReportPatience);
  const bool urgent = finished_ || frame.header.finished || catching_up;
  const bool wants_overview = overview_only_ || cells > 0;
  const bool overview_due = overview_only_ || urgent || now >= overview_due_;
  if (wants_overview && overview_due) {
    frame.overview = audience_.overview(cells > 0 ? cells : kDefaultOverviewCells);
    overview_due_ = now + kOverviewPeriod;
  }

  const bool wants_hud = subscription_.arrays.has(Array::kHud);
  const bool new_obstacles = obstacles_revision_ != audience_.obstacles_revision();
  const bool reports_due = urgent || now >= reports_due_;
  if (reports_due) {
    if (wants_hud) {
      frame.hud = audience_.hud();
      frame.hud->events = hud_events_.take();
    }
    if (new_obstacles) frame.obstacles = audience_.obstacles(knows_outlines_);
    obstacles_revision_ = audience_.obstacles_revision();
    reports_due_ = now + kReportPeriod;
  }
  if (wants_hud && subscription_.game && (reports_due || game_in_every_frame_)) add_game(frame);

  const bool fog_lags = add_fog(now, urgent, frame);
  const bool held_back = fog_lags || (wants_overview && !overview_due) ||
                         ((wants_hud || new_obstacles) && !reports_due);
  if (!held_back) reports_revision_ = audience_.revision();
}

void FrameStream::add_game(frames::Frame& frame) {
  game_news_.move_into(
      frame.game.emplace(audience_.game(overview_only_ ? std::nullopt : std::optional(area_))));
}

// Whether the viewer's fog is older than its picture.
bool FrameStream::add_fog(Time now, bool urgent, frames::Frame& frame) {
  if (!subscription_.fog || !audience_.fogged()) return false;
  const FogSurvey& survey = audience_.survey_fog(now, urgent);
  if (std::exchange(fog_revision_, survey.revision()) != survey.revision())
    frame.fog = survey.fog();
  return fog_revision_ != audience_.revision();
}

// Frames can only follow ticks, so one that went out late is made up for, but only by one period.
// Viewers of one rate fall due together, and so share the work on one view.
void FrameStream::schedule_next(Time now) {
  const Duration period = duration_of(1 / double{subscription_.rate_hz});
  const Time latest = (has_picture_ ? next_due_ : now) + period;
  next_due_ = std::max(latest - latest.time_since_epoch() % period, now);
  has_picture_ = true;
  last_frame_ = now;
}

}  // namespace phalanx::render
