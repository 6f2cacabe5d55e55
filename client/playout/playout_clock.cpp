#include "client/playout/playout_clock.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

namespace phalanx::client {
namespace {

constexpr std::size_t kLatenessSamples = 64;
constexpr double kShareOnTime = 0.9;
constexpr double kMarginS = 0.002;
// The longest that the quickest arrival is made to wait.
constexpr double kMaxDelayS = 0.5;
// The clock runs this much faster or slower to reach a new delay, unless that is far off.
constexpr double kSlewShare = 0.1;
constexpr double kJumpS = 0.25;
// Arrivals closer than this share of a tick were held up together, and count as one.
constexpr double kBurstShare = 0.25;
// A step forward by more than this is a seek.
constexpr double kLongestStepS = 5;

double in_seconds(wire::Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace

void PlayoutClock::observe(const wire::Message& message) {
  if (const auto* welcome = std::get_if<wire::Welcome>(&message)) {
    const bool is_paced = welcome->pace == wire::Pace::kRealtime && welcome->tick_rate_hz > 0;
    period_s_ = nominal_period_s_ = is_paced ? 1.0 / welcome->tick_rate_hz : 0;
  } else if (const auto* status = std::get_if<wire::MatchStatus>(&message)) {
    if (std::exchange(phase_, status->phase) != status->phase) is_history_stale_ = true;
    const double period_s = nominal_period_s_ * 100 / std::max(status->speed_percent, 1U);
    if (period_s == period_s_) return;
    offset_s_ += position_ * (period_s_ - period_s);  // the picture goes on from where it is
    wanted_offset_s_ = offset_s_;
    period_s_ = period_s;
    is_history_stale_ = true;
  }
}

void PlayoutClock::on_arrival(std::uint32_t tick, wire::Instant now) {
  if (latest_tick_ == tick) return;
  const bool follows_on = latest_tick_ && tick > *latest_tick_ &&
                          (tick - *latest_tick_) * period_s_ <= kLongestStepS &&
                          phase_ != wire::Phase::kPaused;
  // Drawing heads for a tick from the moment that it has reached the one before.
  const double needed_from = follows_on ? *latest_tick_ : tick - 1.0;
  if (!follows_on) position_ = needed_from;
  if (std::exchange(is_history_stale_, false) || !follows_on) lateness_s_.clear();
  if (lateness_s_.empty() || in_seconds(now - arrived_at_) >= kBurstShare * period_s_) {
    take_sample(in_seconds(now.time_since_epoch()) - needed_from * period_s_);
  }
  latest_tick_ = tick;
  arrived_at_ = now;
}

void PlayoutClock::take_sample(double lateness_s) {
  // So early that what came before was a backlog, or another part of a recording.
  if (lateness_s < wanted_offset_s_ - kMaxDelayS - kJumpS) lateness_s_.clear();
  lateness_s_.push_back(lateness_s);
  if (lateness_s_.size() > kLatenessSamples) lateness_s_.pop_front();
  wanted_offset_s_ = std::min(quantile_s(kShareOnTime) + kMarginS, quantile_s(0) + kMaxDelayS);
  if (lateness_s_.size() == 1 || std::abs(wanted_offset_s_ - offset_s_) > kJumpS) {
    offset_s_ = wanted_offset_s_;
  }
}

double PlayoutClock::quantile_s(double share) const {
  std::vector<double> sorted(lateness_s_.begin(), lateness_s_.end());
  std::ranges::sort(sorted);
  return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
}

void PlayoutClock::advance(wire::Instant now) {
  const double reach_s = kSlewShare * std::max(0.0, in_seconds(now - advanced_at_));
  offset_s_ += std::clamp(wanted_offset_s_ - offset_s_, -reach_s, reach_s);
  advanced_at_ = now;
  position_ = position(now);
}

double PlayoutClock::position(wire::Instant now) const {
  if (!latest_tick_) return tick_;
  const double latest = *latest_tick_;
  if (period_s_ == 0) return latest;
  const double by_clock = (in_seconds(now.time_since_epoch()) - offset_s_) / period_s_;
  return std::min(std::max(by_clock, position_), latest);
}

bool PlayoutClock::is_due(std::uint32_t next_tick) const {
  const bool has_gone_back = latest_tick_ < tick_ || next_tick < tick_;
  return !has_shown_ || has_gone_back || position_ > tick_ || position_ >= next_tick;
}

void PlayoutClock::show(std::uint32_t tick) {
  if (has_shown_ && tick == tick_) return;
  previous_tick_ = std::exchange(has_shown_, true) && tick > tick_ ? tick_ : tick;
  tick_ = tick;
}

double PlayoutClock::fraction() const {
  if (!latest_tick_ || previous_tick_ == tick_) return 1;
  return std::clamp((position_ - previous_tick_) / (tick_ - previous_tick_), 0.0, 1.0);
}

wire::Duration PlayoutClock::delay() const {
  if (lateness_s_.empty() || period_s_ == 0) return {};
  const double sum_s = std::accumulate(lateness_s_.begin(), lateness_s_.end(), 0.0);
  const double mean_s = sum_s / static_cast<double>(lateness_s_.size());
  const std::chrono::duration<double> delay(std::max(0.0, offset_s_ - mean_s));
  return std::chrono::duration_cast<wire::Duration>(delay);
}

}  // namespace phalanx::client
