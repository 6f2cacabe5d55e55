#include "client/godot/instances/units.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace phalanx::godot {
namespace {

using Clip = Units::Clip;

constexpr std::int32_t kUidMask = 0x7fffffff;
constexpr std::uint32_t kHalfMask = 0xffff, kByteMask = 0xff;
constexpr float kFpsSteps = 16;
constexpr float kBarAboveHeadM = 0.35F;
// Steps of the golden ratio spread the phases of neighbouring UIDs evenly.
constexpr std::uint32_t kGoldenRatioQ16 = 40503;

struct Playing {
  Clip clip;
  std::uint32_t frames;  // first | last << 16
  std::uint32_t fps_x16;
  bool loops;
};

// Of a frame's three tracks, the one to show: an attack, else a standing unit's flinch, else the
// whole body's. docs/frames.md has the layout of the words.
Playing playing_of(std::uint32_t status, const std::uint32_t* a, const std::uint32_t* b) {
  const auto pose = static_cast<Clip>(status & PHALANX_STATUS_POSE_MASK);
  const std::uint32_t loops = b[0] >> 16U;
  if (pose == Clip::kWindup || pose == Clip::kRecover) {
    return {pose, a[1], a[3] >> 16U, (loops & 2U) != 0};
  }
  if (pose == Clip::kIdle && (b[0] & kHalfMask) != 0) {
    return {Clip::kHit, a[2], b[0] & kHalfMask, (loops & 4U) != 0};
  }
  return {pose, a[0], a[3] & kHalfMask, (loops & 1U) != 0};
}

}  // namespace

Units::Units(std::vector<UnitShape> shapes, float tick_rate_hz)
    : shapes_(std::move(shapes)), tick_rate_hz_(tick_rate_hz) {}

inline std::size_t Units::layer_of(const phalanx_agent_batch& batch, std::size_t row) const {
  return kFirstTypeLayer + batch.style[row] * kLods +
         std::min<std::size_t>(batch.lod[row], kLods - 1);
}

inline bool Units::has_bar(const phalanx_agent_batch& batch, std::size_t row) const {
  return batch.lod[row] < bar_lods_ && batch.health_bar[3 * row] > 0;
}

bool Units::is_selected(std::int32_t token) const {
  return std::binary_search(selected_.begin(), selected_.end(), token & kUidMask);
}

void Units::count(std::span<const phalanx_agent_batch> batches,
                  std::span<std::int32_t> counts) const {
  std::int32_t bars = 0;
  for (const phalanx_agent_batch& batch : batches) {
    for (std::size_t row = 0; row < batch.slot_count; ++row) {
      if (batch.hidden[row] != 0) continue;
      ++counts[layer_of(batch, row)];
      bars += has_bar(batch, row) ? 1 : 0;
    }
  }
  counts[kBarLayer] += bars;
  counts[kRingLayer] += static_cast<std::int32_t>(selected_.size());
}

inline void Units::follow(const phalanx_agent_batch& batch, std::size_t row, Moment moment,
                          bool is_new, Slot& slot) {
  const Point at = point_of(batch.transforms.location + 3 * row);
  const float* orientation = batch.transforms.orientation + 4 * row;
  const float* interpolation = batch.transforms.interpolation + 4 * row;
  if (is_new || !moment.is_repeated) {
    const Point step = at - slot.at;
    const float snap_m = interpolation[2] * kMetresPerCm;
    const bool glides = !is_new && interpolation[3] != 0 && dot(step, step) <= snap_m * snap_m;
    const float share = glides ? moment.per_elapsed_tick : 0;
    // Twice the sine of half the turn is near enough to the turn. The cosine picks the short way.
    const float sine = orientation[2] * slot.yaw_cosine - orientation[3] * slot.yaw_sine;
    const float cosine = orientation[3] * slot.yaw_cosine + orientation[2] * slot.yaw_sine;
    slot.motion_per_tick = step * share;
    slot.turn_rad_per_tick = std::copysign(2.0F, cosine) * sine * share;
  }
  slot.token = batch.token[row];
  slot.at = at;
  slot.yaw_sine = orientation[2];
  slot.yaw_cosine = orientation[3];
}

inline Details Units::animate(const phalanx_agent_batch& batch, std::size_t row, Moment moment,
                              bool is_new, Slot& slot) const {
  const std::uint32_t* parameters = batch.dynamic_parameters + 4 * row;
  const Playing playing =
      playing_of(parameters[3], batch.animation_a + 4 * row, batch.animation_b + 4 * row);
  const std::int32_t span = static_cast<std::int32_t>(playing.frames >> 16U) -
                            static_cast<std::int32_t>(playing.frames & kHalfMask);
  const float rate = static_cast<float>(playing.fps_x16) /
                     (kFpsSteps * tick_rate_hz_ * static_cast<float>(std::abs(span) + 1));
  if (is_new || playing.clip != slot.clip) {
    // A corpse that comes into view has fallen already.
    const bool is_over = is_new && playing.clip == Clip::kDeath && rate > 0;
    slot.clip_start_tick = moment.tick - (is_over ? 2 / rate : 0);
    slot.clip = playing.clip;
  }
  slot.team = static_cast<std::uint8_t>(parameters[3] >> PHALANX_STATUS_TEAM_SHIFT);

  const std::uint32_t stagger_q16 = static_cast<std::uint32_t>(slot.token) * kGoldenRatioQ16;
  const float stagger = static_cast<float>(playing.loops ? stagger_q16 & kHalfMask : 0) / 65536;
  const std::uint32_t code = static_cast<std::uint32_t>(playing.clip) |
                             (playing.loops ? kLoopsBit : 0) |
                             (slot.is_selected ? kSelectedBit : 0) | slot.team << kTeamShift |
                             (parameters[0] & kByteMask) << kFlashShift;
  return {.motion_per_tick = slot.motion_per_tick,
          .turn_rad_per_tick = slot.turn_rad_per_tick,
          .phase = (moment.tick - slot.clip_start_tick) * rate + stagger,
          .phase_per_tick = rate,
          .code = static_cast<float>(code),
          .value = static_cast<float>(parameters[2]) * (1.0F / kByteMask)};
}

void Units::fill_batch(const phalanx_agent_batch& batch, Moment moment, std::span<Layer> layers) {
  std::vector<Slot>& slots = slots_[batch.index];
  slots.resize(batch.slot_count);
  for (std::size_t row = 0; row < batch.slot_count; ++row) {
    Slot& slot = slots[row];
    if (batch.hidden[row] != 0) {
      slot.token = 0;
      continue;
    }
    // The sign bit marks a reuse for one frame, in which interpolation is off as well.
    const bool is_new = ((slot.token ^ batch.token[row]) & kUidMask) != 0;
    if (is_new) slot.is_selected = is_selected(batch.token[row]);
    follow(batch, row, moment, is_new, slot);
    slot.type = batch.style[row];
    slot.health_ratio = batch.health_bar[3 * row + 2];

    Details details = animate(batch, row, moment, is_new, slot);
    layers[layer_of(batch, row)].add(placement_of(slot.at, batch.transforms.orientation + 4 * row,
                                                  batch.transforms.scale + 3 * row, 1),
                                     details);
    if (slot.is_selected && slot.is_alive()) {
      layers[kRingLayer].add(upright_at(slot.at, shapes_[slot.type].radius_m), details);
    }
    if (has_bar(batch, row)) {
      const UnitShape shape = shapes_[slot.type];
      details.phase = batch.health_bar[3 * row + 1];
      details.value = slot.health_ratio;
      const Point above = slot.at + Point{0, shape.height_m + kBarAboveHeadM, 0};
      layers[kBarLayer].add(upright_at(above, shape.radius_m), details);
    }
  }
}

void Units::fill(std::uint32_t tick, std::span<const phalanx_agent_batch> batches,
                 std::span<Layer> layers) {
  if (tick < last_tick_) slots_.clear();
  const bool has_advanced = last_tick_ && tick > *last_tick_;
  const Moment moment{
      .tick = static_cast<float>(tick),
      .per_elapsed_tick = has_advanced ? 1 / static_cast<float>(tick - *last_tick_) : 0,
      .is_repeated = tick == last_tick_};
  last_tick_ = tick;

  // Batches that the frame no longer has are left behind here.
  std::vector<std::vector<Slot>> before = std::exchange(slots_, {});
  for (const phalanx_agent_batch& batch : batches) {
    slots_.resize(std::max<std::size_t>(slots_.size(), batch.index + 1));
    if (batch.index < before.size()) slots_[batch.index] = std::move(before[batch.index]);
    fill_batch(batch, moment, layers);
  }
}

void Units::select(std::span<const std::int32_t> uids) {
  selected_.assign(uids.begin(), uids.end());
  std::sort(selected_.begin(), selected_.end());
  for (std::vector<Slot>& slots : slots_) {
    for (Slot& slot : slots) slot.is_selected = is_selected(slot.token);
  }
}

ShownUnit Units::Slot::shown() const { return {token & kUidMask, team, type, at, health_ratio}; }

std::optional<ShownUnit> Units::find(std::int32_t uid) const {
  for (const std::vector<Slot>& slots : slots_) {
    for (const Slot& slot : slots) {
      if (slot.is_alive() && (slot.token & kUidMask) == uid) return slot.shown();
    }
  }
  return std::nullopt;
}

// A body counts as an ellipsoid, which is a unit sphere once space is divided by its radii.
std::optional<ShownUnit> Units::first_on_ray(Point origin, Point direction) const {
  constexpr float kLeniency = 1.25F;
  std::optional<ShownUnit> first;
  float first_distance = std::numeric_limits<float>::max();
  for (const std::vector<Slot>& slots : slots_) {
    for (const Slot& slot : slots) {
      if (!slot.is_alive()) continue;
      const UnitShape shape = shapes_[slot.type];
      const float across = 1 / (shape.radius_m * kLeniency), up = 2 / (shape.height_m * kLeniency);
      const auto squeezed = [&](Point p) { return Point{p.x * across, p.y * up, p.z * across}; };
      const Point to_centre = squeezed(slot.at + Point{0, shape.height_m / 2, 0} - origin);
      const Point along = squeezed(direction);
      const float distance = dot(to_centre, along) / dot(along, along);
      const Point miss = to_centre - along * distance;
      if (dot(miss, miss) <= 1 && distance > 0 && distance < first_distance) {
        first = slot.shown();
        first_distance = distance;
      }
    }
  }
  return first;
}

std::vector<std::int32_t> Units::inside(std::span<const Plane> planes, std::int32_t team) const {
  std::vector<std::int32_t> uids;
  for (const std::vector<Slot>& slots : slots_) {
    for (const Slot& slot : slots) {
      if (!slot.is_alive() || (team != PHALANX_NO_TEAM && slot.team != team)) continue;
      const Point centre = slot.at + Point{0, shapes_[slot.type].height_m / 2, 0};
      const auto has_it = [&](const Plane& p) { return dot(p.normal, centre) <= p.distance; };
      if (std::all_of(planes.begin(), planes.end(), has_it)) uids.push_back(slot.shown().uid);
    }
  }
  std::sort(uids.begin(), uids.end());
  return uids;
}

}  // namespace phalanx::godot
