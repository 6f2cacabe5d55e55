#include "server/match/pacing/governor.h"

#include <algorithm>
#include <cassert>

namespace phalanx::match {
namespace {

constexpr Duration kSamplePeriod = std::chrono::milliseconds(500);
constexpr std::int64_t kMinSampleTicks = 3;
constexpr Duration kFirstCalmNeeded = std::chrono::seconds(2);
constexpr Duration kMaxCalmNeeded = std::chrono::minutes(1);
constexpr std::int32_t kShedViewsPerSecond = 10;
constexpr std::int32_t kMinTicksPerShedView = 2;
// A slowed match aims to keep the tick's thread this busy, and speeds up below the second figure.
constexpr std::int64_t kAimedBusyPercent = 90;
constexpr std::int64_t kIdleBusyPercent = 75;
// Each relapse makes the calm that it takes to stop shedding this many times longer.
constexpr int kCalmBackoffFactor = 2;
// One step back toward full speed leads to at most this share of the present speed.
constexpr std::int64_t kMaxSpeedUpPercent = 150;

}  // namespace

Governor::Governor(std::int32_t tick_rate_hz)
    : tick_rate_hz_(tick_rate_hz), clock_({}, tick_rate_hz), calm_needed_(kFirstCalmNeeded) {}

void Governor::restart(Instant now) {
  clock_ = TickClock(now, tick_rate_hz_, speed_percent_);
  sample_.reset();
}

bool Governor::start_tick(Instant now) {
  const Duration lateness = now - clock_.next_due();
  const bool is_late = clock_.start_tick(now);
  tick_started_at_ = now;
  if (sample_ && sample_->ticks >= kMinSampleTicks && now - sample_->opened_at >= kSamplePeriod) {
    const Sample sample = *sample_;
    sample_.reset();
    judge(sample, lateness, now);
    return is_late;
  }
  if (!sample_) sample_ = {.opened_at = now, .first_lateness = lateness};
  ++sample_->ticks;
  sample_->late_ticks += is_late ? 1 : 0;
  return is_late;
}

void Governor::finish_tick(Instant now) {
  if (sample_) sample_->busy += now - tick_started_at_;
}

// Ticks that are late but making up the time, as after a single hitch, are no overload.
void Governor::judge(const Sample& sample, Duration lateness, Instant now) {
  if (sample.late_ticks == 0) return ease(sample, now);
  calm_for_ = {};
  const bool is_at_most_debt = lateness >= TickClock::kMaxDebt;
  const bool is_gaining = lateness < sample.first_lateness && !is_at_most_debt;
  if (sample.late_ticks < sample.ticks || is_gaining) return;
  if (load_ == wire::Load::kNormal) {
    load_ = wire::Load::kSheddingFrames;
    calm_needed_ = std::min(kCalmBackoffFactor * calm_needed_, kMaxCalmNeeded);
    return;
  }
  const Duration played = Duration(std::chrono::seconds(sample.ticks)) / tick_rate_hz_;
  const std::int64_t manageable = played * kAimedBusyPercent / (now - sample.opened_at);
  set_speed(std::min<std::int64_t>(manageable, speed_percent_), now);
}

void Governor::ease(const Sample& sample, Instant now) {
  const Duration elapsed = now - sample.opened_at;
  assert(elapsed >= kSamplePeriod);
  const std::int64_t busy_percent = std::max<std::int64_t>(1, sample.busy * 100 / elapsed);
  if (load_ == wire::Load::kSlowed) {
    if (busy_percent >= kIdleBusyPercent) return;
    const std::int64_t speed = speed_percent_;
    set_speed(std::clamp(speed * kAimedBusyPercent / busy_percent, speed + 1,
                         speed * kMaxSpeedUpPercent / 100 + 1),
              now);
  } else if (load_ == wire::Load::kSheddingFrames) {
    calm_for_ = busy_percent < kAimedBusyPercent ? calm_for_ + elapsed : Duration::zero();
    if (calm_for_ >= calm_needed_) load_ = wire::Load::kNormal;
  }
}

void Governor::set_speed(std::int64_t percent, Instant now) {
  speed_percent_ = static_cast<std::uint32_t>(std::clamp<std::int64_t>(percent, 1, 100));
  load_ = speed_percent_ < 100 ? wire::Load::kSlowed : wire::Load::kSheddingFrames;
  restart(now);
}

bool Governor::shows(std::int32_t tick) const {
  return load_ == wire::Load::kNormal ||
         tick % std::max(kMinTicksPerShedView, tick_rate_hz_ / kShedViewsPerSecond) == 0;
}

}  // namespace phalanx::match
