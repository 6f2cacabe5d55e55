#include "server/render/styles/agent_styles.h"

#include <algorithm>
#include <cmath>

#include "server/render/styles/lengths.h"
#include "sim/rules/weapon_use.h"
#include "sim/terrain/stature.h"

namespace phalanx::render {
namespace {

constexpr float kGiantRadiusCm = 150;
constexpr float kFlightAltitudeCm = 600;
constexpr float kInterpolationSpeed = 15;
constexpr float kPredictionS = 0.1F;
constexpr float kMinSnapCm = 500;

bool flies(const sim::UnitType& type) {
  return (type.layers & sim::kAirLayer) != 0 && (type.layers & sim::kGroundLayer) == 0;
}

const char* default_mesh(const sim::UnitType& type) {
  if (flies(type)) return "flyer";
  if (type.immovable) return "tower";
  if (type.half_length_subcm > 0) return "cavalry";
  if (to_cm(type.radius_subcm) >= kGiantRadiusCm) return "giant";
  return strikes_from_afar(type) ? "archer" : "infantry";
}

frames::Clip place_in_strip(std::size_t clip) {
  constexpr std::size_t kFrames = frames::kDefaultClipFrames;
  return {.start_frame = static_cast<std::uint16_t>(clip * kFrames),
          .end_frame = static_cast<std::uint16_t>(clip * kFrames + kFrames - 1),
          .loop = frames::loops_by_default(clip)};
}

// One of the common clips, timed to the weapon's own wind-up and cooldown.
frames::Clip default_clip(std::size_t clip, const sim::Weapon& weapon, int tick_rate_hz) {
  const double tick_s = 1.0 / tick_rate_hz;
  const std::array<double, frames::kCommonClips> durations_s{
      2,
      0.8,
      std::max(1, weapon.windup_ticks) * tick_s,
      std::max(1, weapon.cooldown_ticks - weapon.windup_ticks) * tick_s,
      0.6,
      0.2};
  const double fps_x16 =
      std::clamp(16 * frames::kDefaultClipFrames / durations_s[clip], 1.0, 65'535.0);
  frames::Clip made = place_in_strip(clip);
  made.fps_x16 = static_cast<std::uint16_t>(std::lround(fps_x16));
  return made;
}

// The same frames, played in the time that this weapon takes.
frames::Clip retimed(frames::Clip clip, frames::Pose pose, const sim::Weapon& weapon,
                     int tick_rate_hz) {
  const frames::Clip timed = default_clip(sim::raw(pose), weapon, tick_rate_hz);
  const auto length = [](const frames::Clip& of) { return of.end_frame - of.start_frame + 1; };
  const std::int64_t fps_x16 = std::int64_t{timed.fps_x16} * length(clip) / length(timed);
  clip.fps_x16 = static_cast<std::uint16_t>(std::clamp<std::int64_t>(fps_x16, 1, 65'535));
  return clip;
}

}  // namespace

bool strikes_from_afar(const sim::UnitType& type) {
  constexpr std::int32_t kLongestMeleeSubcm = sim::bounds::cm(400);
  return type.weapon && (type.weapon->delivery != sim::Delivery::kInstant ||
                         type.weapon->range_subcm > kLongestMeleeSubcm);
}

frames::AgentStyle make_agent_style(const sim::UnitType& type, const frames::TypeLook& look,
                                    int tick_rate_hz) {
  const float radius_cm = to_cm(type.radius_subcm);
  const float one_second_cm = to_cm(std::int64_t{type.speed_subcm_per_tick} * tick_rate_hz);
  const frames::Vec3 altitude{0, 0, flies(type) ? kFlightAltitudeCm : 0};
  frames::AgentStyle style{
      .name = type.name,
      .mesh = look.mesh.value_or(default_mesh(type)),
      .radius_cm = radius_cm,
      .half_length_cm = to_cm(type.half_length_subcm),
      .height_cm = look.height_cm.value_or(to_cm(sim::body_height_subcm(type))),
      .scale = look.scale,
      .relative = {look.mesh_offset_cm.value_or(altitude),
                   frames::orientation_of(look.mesh_yaw_deg * kTurnRad / 360, 0), look.mesh_scale},
      .interpolation = {.speed = look.interpolation_speed.value_or(kInterpolationSpeed),
                        .prediction_s = look.prediction_s.value_or(kPredictionS),
                        .snap_cm = look.snap_cm.value_or(std::max(kMinSnapCm, one_second_cm)),
                        .enabled = look.interpolate ? 1.0F : 0.0F},
      .corpse_ticks = static_cast<std::uint32_t>(type.corpse_ticks)};
  for (std::size_t clip = 0; clip < style.clips.size(); ++clip) {
    style.clips[clip] = look.clips[clip].value_or(
        default_clip(clip, type.weapon.value_or(sim::Weapon{}), tick_rate_hz));
  }
  static_assert(frames::kClipNames.size() ==
                frames::kCommonClips + 2 * (sim::bounds::kMaxWeapons - 1));
  for (const sim::Weapon& weapon : type.other_weapons) {
    for (const frames::Pose pose : {frames::Pose::kWindingUp, frames::Pose::kRecovering}) {
      const std::size_t clip = frames::kCommonClips + style.weapon_clips.size();
      const bool is_in_model = look.model && look.model->clips[clip];
      const frames::Clip range = is_in_model ? place_in_strip(clip) : style.clips[sim::raw(pose)];
      style.weapon_clips.push_back(
          look.clips[clip].value_or(retimed(range, pose, weapon, tick_rate_hz)));
    }
  }
  return style;
}

}  // namespace phalanx::render
