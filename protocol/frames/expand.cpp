#include "protocol/frames/expand.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "protocol/frames/array_shapes.h"

namespace phalanx::frames {
namespace {

constexpr std::int64_t kFullByte = 255;
constexpr double kFullHealthRatio = 0.999;

// A parent, and the way from it to what is drawn.
struct Placement {
  Vec3d location;
  Quat orientation = kNoRotation;
  Vec3 scale = kUnitScale;
  Vec3 velocity;
  float spin_rad_s = 0;
  Interpolation interpolation;
  Transform relative;
};

// An array that was not subscribed is empty.
template <class Value>
void put(std::vector<Value>& array, std::size_t row, const Value& value) {
  if (!array.empty()) array[row] = value;
}

float times(std::int32_t count, double step) { return static_cast<float>(count * step); }

Vec3d location_at(std::int32_t x, std::int32_t y, std::int32_t above_ground,
                  const Expansion& expansion) {
  const double step_cm = expansion.steps.position_cm;
  const double x_cm = x * step_cm;
  const double y_cm = y * step_cm;
  return {x_cm, y_cm, ground_cm_at(expansion.map, x_cm, y_cm) + above_ground * step_cm};
}

// What moves along the ground rises as the ground does over the next tick.
void follow_ground(Placement& placement, const Expansion& expansion) {
  if (expansion.map == nullptr || !expansion.arrays.has(Array::kVelocity)) return;
  const double rate_hz = expansion.setup.tick_rate_hz;
  const Vec3d& at = placement.location;
  Vec3& velocity = placement.velocity;
  const double ahead_cm =
      expansion.map->height_cm_at(at.x + velocity.x / rate_hz, at.y + velocity.y / rate_hz);
  velocity.z = static_cast<float>((ahead_cm - at.z) * rate_hz);
}

Placement in_own_world(Placement placement) {
  const Vec3 offset = rotate(placement.orientation, placement.scale * placement.relative.location);
  placement.location.x += offset.x;
  placement.location.y += offset.y;
  placement.location.z += offset.z;
  placement.orientation = placement.orientation * placement.relative.rotation;
  placement.scale = placement.scale * placement.relative.scale;
  return placement;
}

void put_placement(Transforms& out, std::size_t row, const Placement& placement) {
  const Vec3d& at = placement.location;
  put(out.location, row,
      Vec3{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)});
  put(out.location_double, row, at);
  put(out.orientation, row, placement.orientation);
  put(out.scale, row, placement.scale);
  put(out.velocity, row, placement.velocity);
  put(out.angular_velocity, row, Vec3{0, 0, placement.spin_rad_s});
  put(out.interpolation, row, placement.interpolation);
  put(out.relative_location, row, placement.relative.location);
  put(out.relative_rotation, row, placement.relative.rotation);
  put(out.relative_scale, row, placement.relative.scale);
}

template <class Column>
struct RowOf {
  const ColumnTable<Column>& table;
  std::size_t row;

  std::int32_t operator[](Column column) const { return table[column][row]; }
};

Placement placement_of(RowOf<AgentColumn> agent, const AgentStyle& style,
                       const Expansion& expansion) {
  using enum AgentColumn;
  const Steps& steps = expansion.steps;
  Placement placement{
      .location = location_at(agent[kX], agent[kY], 0, expansion),
      .orientation = orientation_of(agent[kYaw] * steps.angle_rad, 0),
      .scale = style.scale,
      .velocity = {times(agent[kVx], steps.velocity_cm_s), times(agent[kVy], steps.velocity_cm_s)},
      .spin_rad_s = times(agent[kSpin], steps.spin_rad_s),
      .interpolation = style.interpolation,
      .relative = style.relative};
  if (agent[kReused] != 0) placement.interpolation.enabled = 0;
  follow_ground(placement, expansion);
  return placement;
}

Placement placement_of(RowOf<EffectColumn> effect, const EffectStyle& style,
                       const Expansion& expansion) {
  using enum EffectColumn;
  const Steps& steps = expansion.steps;
  const double speed_step = steps.velocity_cm_s;
  Placement placement{.location = location_at(effect[kX], effect[kY], effect[kZ], expansion),
                      .orientation = orientation_of(effect[kYaw] * steps.angle_rad,
                                                    effect[kPitch] * steps.angle_rad),
                      .scale = style.parent_scale,
                      .velocity = {times(effect[kVx], speed_step), times(effect[kVy], speed_step),
                                   times(effect[kVz], speed_step)},
                      .spin_rad_s = times(effect[kSpin], steps.spin_rad_s),
                      .interpolation = style.interpolation,
                      .relative = style.relative};
  if (effect[kZ] == 0 && effect[kVz] == 0) follow_ground(placement, expansion);
  return placement;
}

// Ticks since the agent was hit, or since it died.
std::int64_t age_of_hit(RowOf<AgentColumn> agent, std::uint32_t tick) {
  const std::int64_t hit_tick = agent[AgentColumn::kHitTick];
  if (hit_tick == 0) return std::numeric_limits<std::uint32_t>::max();
  return std::max<std::int64_t>(0, tick - hit_tick);
}

HealthBar health_bar_of(RowOf<AgentColumn> agent, Pose pose, std::int64_t age,
                        const Expansion& expansion) {
  const double target = agent[AgentColumn::kHealth] * expansion.steps.health;
  const double before = agent[AgentColumn::kHealthBefore] * expansion.steps.health;
  const double left = std::max(0.0, 1 - static_cast<double>(age) / expansion.setup.ease_ticks);
  return {.opacity = pose == Pose::kDead || target > kFullHealthRatio ? 0.0F : 1.0F,
          .current_ratio = static_cast<float>(target + (before - target) * left),
          .target_ratio = static_cast<float>(target)};
}

DynamicParameters parameters_of(RowOf<AgentColumn> agent, const AgentStyle& style, std::int64_t age,
                                const Setup& setup) {
  const auto status = static_cast<std::uint32_t>(agent[AgentColumn::kStatus]);
  const auto team = static_cast<std::uint32_t>(agent[AgentColumn::kTeam]);
  DynamicParameters parameters{.team_colour = setup.teams[team].colour,
                               .status = status | team << kTeamShift};
  if (age < setup.flash_ticks) {
    parameters.hit_flash =
        static_cast<std::uint32_t>(kFullByte * (setup.flash_ticks - age) / setup.flash_ticks);
  }
  if (pose_of(status) == Pose::kDead) {
    parameters.death_fade = static_cast<std::uint32_t>(
        std::min(kFullByte, kFullByte * age / std::max(1U, style.corpse_ticks)));
  }
  return parameters;
}

const Clip& clip_of(const AgentStyle& style, Pose pose, std::size_t weapon) {
  const bool attacking = pose == Pose::kWindingUp || pose == Pose::kRecovering;
  if (attacking && weapon > 0 && 2 * weapon <= style.weapon_clips.size()) {
    return style.weapon_clips[2 * (weapon - 1) + (pose == Pose::kRecovering ? 1 : 0)];
  }
  return style.clips[static_cast<std::size_t>(pose)];
}

// Track 0 is the whole body's, track 1 an attack over it, and track 2 a flinch.
void put_animation(AgentBatch& batch, std::size_t slot, const AgentStyle& style,
                   std::uint32_t status, bool flinching) {
  const Pose pose = pose_of(status);
  const bool attacking = pose == Pose::kWindingUp || pose == Pose::kRecovering;
  const Clip& posed = clip_of(style, pose, weapon_of(status));
  const Clip body = attacking ? style.clips[static_cast<std::size_t>(Pose::kIdle)] : posed;
  const Clip attack = attacking ? posed : Clip{};
  const Clip flinch = flinching && pose != Pose::kDead ? style.clips[kHitClip] : Clip{};

  const auto halves = [](std::uint32_t low, std::uint32_t high) { return low | high << 16U; };
  const auto range = [&](const Clip& clip) { return halves(clip.start_frame, clip.end_frame); };
  const std::uint32_t loops =
      (body.loop ? 1U : 0U) | (attack.loop ? 2U : 0U) | (flinch.loop ? 4U : 0U);
  put(batch.animation_a, slot,
      Words{range(body), range(attack), range(flinch), halves(body.fps_x16, attack.fps_x16)});
  put(batch.animation_b, slot, Words{halves(flinch.fps_x16, loops), 0, 0, 0});
}

void expand_agent(RowOf<AgentColumn> agent, const Expansion& expansion, AgentBatch& batch) {
  using enum AgentColumn;
  const std::size_t slot = agent.row;
  if (agent[kUid] == 0) {
    put(batch.hidden, slot, std::uint8_t{1});
    return;
  }
  const Setup& setup = expansion.setup;
  const AgentStyle& style = setup.agent_styles[agent[kStyle]];
  const auto status = static_cast<std::uint32_t>(agent[kStatus]);
  const std::int64_t age = age_of_hit(agent, expansion.tick);
  const Placement placement = placement_of(agent, style, expansion);

  put_placement(batch.transforms, slot,
                expansion.arrays.has_any(kRelativeArrays) ? placement : in_own_world(placement));
  put(batch.token, slot,
      agent[kUid] ^ static_cast<std::int32_t>(agent[kReused] != 0 ? kReuseBit : 0));
  put(batch.lod, slot, static_cast<std::uint8_t>(agent[kLod]));
  put(batch.style, slot, static_cast<std::uint16_t>(agent[kStyle]));
  put(batch.health_bar, slot, health_bar_of(agent, pose_of(status), age, expansion));
  put(batch.dynamic_parameters, slot, parameters_of(agent, style, age, setup));
  put_animation(batch, slot, style, status, age < setup.flash_ticks);
}

void expand_popup(RowOf<PopupColumn> popup, const Expansion& expansion, AgentBatch& batch) {
  using enum PopupColumn;
  put_placement(batch.popup_transforms, popup.row,
                {.location = location_at(popup[kX], popup[kY], 0, expansion)});
  batch.popup_values[popup.row] = {.value = times(popup[kValueMilli], 0.001),
                                   .style = static_cast<float>(popup[kStyle]),
                                   .scale = expansion.setup.popup_styles[popup[kStyle]].scale,
                                   .offset_cm = static_cast<float>(popup[kOffsetCm])};
}

void expand_effect(RowOf<EffectColumn> effect, std::uint32_t epoch, const Expansion& expansion,
                   EffectBatch& batch) {
  using enum EffectColumn;
  const std::size_t slot = effect.row;
  const bool shown = effect[kState] == static_cast<std::int32_t>(SlotState::kShown);
  const bool free = effect[kState] == static_cast<std::int32_t>(SlotState::kFree);
  put(batch.identity, slot, EffectIdentity{epoch, static_cast<std::uint32_t>(effect[kCounter])});
  put(batch.hidden, slot, static_cast<std::uint8_t>(!shown));
  put(batch.free, slot, static_cast<std::uint8_t>(free));
  if (!shown) return;

  const Placement placement =
      placement_of(effect, expansion.setup.effect_styles[effect[kStyle]], expansion);
  put_placement(batch.transforms, slot, batch.own_world ? in_own_world(placement) : placement);
  put(batch.style, slot, static_cast<std::uint16_t>(effect[kStyle]));
}

void expand_burst(RowOf<BurstColumn> burst, const Expansion& expansion, EffectBatch& batch) {
  using enum BurstColumn;
  const Steps& steps = expansion.steps;
  const Vec3d start = location_at(burst[kX], burst[kY], 0, expansion);
  const double yaw_rad = burst[kYaw] * steps.angle_rad;
  // A beam climbs to the ground at its far end.
  const double run_cm = std::max(burst[kLength], 0) * steps.position_cm;
  const double rise_cm = ground_cm_at(expansion.map, start.x + run_cm * std::cos(yaw_rad),
                                      start.y + run_cm * std::sin(yaw_rad)) -
                         start.z;
  Placement placement =
      in_own_world({.location = start,
                    .orientation = orientation_of(yaw_rad, std::atan2(rise_cm, run_cm)),
                    .relative = expansion.setup.effect_styles[burst[kStyle]].relative});
  if (burst[kLength] > 0) placement.scale.x = static_cast<float>(std::hypot(run_cm, rise_cm));
  put_placement(batch.burst_transforms, burst.row, placement);
  batch.burst_style[burst.row] = static_cast<std::uint16_t>(burst[kStyle]);
}

bool all_below(std::span<const std::int32_t> values, std::size_t limit) {
  return std::all_of(values.begin(), values.end(),
                     [&](std::int32_t value) { return static_cast<std::uint32_t>(value) < limit; });
}

constexpr auto kZeroed = [](auto& array, std::size_t length) { array.assign(length, {}); };

}  // namespace

bool fits_setup(const AgentColumns& columns, const Setup& setup) {
  const auto status = columns.slots[AgentColumn::kStatus];
  const auto has_known_pose = [](std::int32_t word) {
    return pose_of(static_cast<std::uint32_t>(word)) <= Pose::kDead;
  };
  return all_below(columns.slots[AgentColumn::kStyle], setup.agent_styles.size()) &&
         all_below(columns.slots[AgentColumn::kTeam], setup.teams.size()) &&
         std::all_of(status.begin(), status.end(), has_known_pose) &&
         all_below(columns.one_shots[PopupColumn::kStyle], setup.popup_styles.size());
}

bool fits_setup(const EffectColumns& columns, const Setup& setup) {
  return all_below(columns.slots[EffectColumn::kStyle], setup.effect_styles.size()) &&
         all_below(columns.one_shots[BurstColumn::kStyle], setup.effect_styles.size());
}

void expand(const AgentColumns& columns, const Expansion& expansion, AgentBatch& batch) {
  batch.index = columns.index;
  batch.slot_count = static_cast<std::uint16_t>(columns.slots.rows());
  for_each_array(batch, expansion.arrays, columns.one_shots.rows(), kZeroed);
  for (std::size_t slot = 0; slot < columns.slots.rows(); ++slot) {
    expand_agent({columns.slots, slot}, expansion, batch);
  }
  for (std::size_t row = 0; row < columns.one_shots.rows(); ++row) {
    expand_popup({columns.one_shots, row}, expansion, batch);
  }
}

void expand(const EffectColumns& columns, const Expansion& expansion, EffectBatch& batch) {
  batch.index = columns.index;
  batch.slot_count = static_cast<std::uint16_t>(columns.slots.rows());
  batch.own_world = columns.own_world;
  for_each_array(batch, expansion.arrays, columns.one_shots.rows(), kZeroed);
  for (std::size_t slot = 0; slot < columns.slots.rows(); ++slot) {
    expand_effect({columns.slots, slot}, columns.epoch, expansion, batch);
  }
  for (std::size_t row = 0; row < columns.one_shots.rows(); ++row) {
    expand_burst({columns.one_shots, row}, expansion, batch);
  }
}

}  // namespace phalanx::frames
