#include "client/godot/instances/effects.h"

#include <algorithm>
#include <unordered_set>

namespace phalanx::godot {

Effects::Effects(std::span<const float> durations_s, std::size_t popup_styles, float tick_rate_hz)
    : effect_styles_(durations_s.size()) {
  for (const float duration_s : durations_s) {
    playing_.push_back({std::max(1.0F, duration_s * tick_rate_hz), {}});
  }
  playing_.resize(effect_styles_ + popup_styles, {kPopupDurationS * tick_rate_hz, {}});
}

std::uint32_t Effects::next_serial() {
  constexpr std::uint32_t kLargestExactInFloat = (1U << 24U) - 1;
  return serial_ = serial_ % kLargestExactInFloat + 1;
}

void Effects::play(std::size_t layer, const Placement& placement, std::uint32_t tick, float value) {
  std::deque<OneShot>& shots = playing_[layer].shots;
  if (shots.size() == kMaxPlaying) shots.pop_front();
  shots.push_back({placement, tick, next_serial(), value});
}

void Effects::start(std::uint32_t tick, std::span<const phalanx_agent_batch> agents,
                    std::span<const phalanx_effect_batch> effects, Point camera,
                    float popup_reach_m) {
  for (Playlist& list : playing_) {
    // What is drawn lags up to a tick behind. After a step back in time, the age wraps round.
    std::erase_if(list.shots, [&](const OneShot& shot) {
      return static_cast<float>(tick - shot.start_tick) > list.duration_ticks + 1;
    });
  }
  for (const phalanx_effect_batch& batch : effects) {
    const phalanx_transforms& where = batch.burst_transforms;
    for (std::size_t row = 0; row < batch.burst_count; ++row) {
      const Placement placement =
          placement_of(point_of(where.location + 3 * row), where.orientation + 4 * row,
                       where.scale + 3 * row, kMetresPerCm);
      play(batch.burst_style[row], placement, tick, 0);
    }
  }
  for (const phalanx_agent_batch& batch : agents) {
    for (std::size_t row = 0; row < batch.popup_count; ++row) {
      const float* values = batch.popup_values + 4 * row;  // value, style, scale, height
      const Point at = point_of(batch.popup_transforms.location + 3 * row) +
                       Point{0, values[3] * kMetresPerCm, 0};
      const bool is_known =
          values[1] >= 0 && values[1] < static_cast<float>(playing_.size() - effect_styles_);
      if (!is_known || dot(at - camera, at - camera) > popup_reach_m * popup_reach_m) continue;
      play(effect_styles_ + static_cast<std::size_t>(values[1]), upright_at(at, values[2]), tick,
           values[0]);
    }
  }
}

void Effects::count(std::span<const phalanx_effect_batch> batches,
                    std::span<std::int32_t> counts) const {
  for (std::size_t layer = 0; layer < playing_.size(); ++layer) {
    counts[layer] += static_cast<std::int32_t>(playing_[layer].shots.size());
  }
  for (const phalanx_effect_batch& batch : batches) {
    for (std::size_t row = 0; row < batch.slot_count; ++row) {
      if (batch.hidden[row] == 0) ++counts[batch.style[row]];
    }
  }
}

void Effects::fill_batch(const phalanx_effect_batch& batch, std::uint32_t elapsed_ticks,
                         std::span<Layer> layers) {
  attached_.resize(std::max<std::size_t>(attached_.size(), batch.index + 1));
  std::vector<Attached>& slots = attached_[batch.index];
  slots.resize(batch.slot_count);
  const phalanx_transforms& where = batch.transforms;
  for (std::size_t row = 0; row < batch.slot_count; ++row) {
    Attached& slot = slots[row];
    if (batch.hidden[row] != 0) {
      slot.serial = 0;
      continue;
    }
    const Point at = point_of(where.location + 3 * row);
    const std::uint32_t epoch = batch.identity[2 * row], counter = batch.identity[2 * row + 1];
    if (slot.serial == 0 || slot.epoch != epoch || slot.counter != counter) {
      slot = {.epoch = epoch, .counter = counter, .serial = next_serial()};
    } else if (elapsed_ticks > 0) {
      slot.motion_per_tick = (at - slot.at) * (1 / static_cast<float>(elapsed_ticks));
    }
    slot.at = at;
    layers[batch.style[row]].add(
        placement_of(at, where.orientation + 4 * row, where.scale + 3 * row, kMetresPerCm),
        {.motion_per_tick = slot.motion_per_tick, .code = static_cast<float>(slot.serial)});
  }
}

void Effects::fill(std::uint32_t tick, std::span<const phalanx_effect_batch> batches,
                   std::span<Layer> layers) {
  if (tick < last_tick_) attached_.clear();
  for (const phalanx_effect_batch& batch : batches) fill_batch(batch, tick - last_tick_, layers);
  last_tick_ = tick;

  for (std::size_t layer = 0; layer < playing_.size(); ++layer) {
    const float rate = 1 / playing_[layer].duration_ticks;
    for (const OneShot& shot : playing_[layer].shots) {
      layers[layer].add(shot.placement, {.phase = static_cast<float>(tick - shot.start_tick) * rate,
                                         .phase_per_tick = rate,
                                         .code = static_cast<float>(shot.serial),
                                         .value = shot.value});
    }
  }
}

std::vector<std::int32_t> rows_with_scenes(std::span<const Details> instances,
                                           std::span<const std::int32_t> playing_codes,
                                           std::size_t free_copies) {
  constexpr float kLatestStartPhase = 0.25F;
  const std::unordered_set<std::int32_t> playing(playing_codes.begin(), playing_codes.end());
  std::vector<std::int32_t> rows;
  for (std::size_t row = instances.size(); row-- > 0;) {
    if (!playing.contains(static_cast<std::int32_t>(instances[row].code))) {
      if (free_copies == 0 || instances[row].phase > kLatestStartPhase) continue;
      --free_copies;
    }
    rows.push_back(static_cast<std::int32_t>(row));
  }
  return rows;
}

}  // namespace phalanx::godot
