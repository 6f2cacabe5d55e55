#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "protocol/frames/geometry.h"
#include "protocol/frames/setup.h"

// Slot-parallel arrays, ready for instanced meshes. One that was not subscribed is empty.
namespace phalanx::frames {

inline constexpr std::size_t kAgentBatchSlots = 4'096;
inline constexpr std::size_t kEffectBatchSlots = 2'048;
// Of each kind, for one viewer. What finds no slot is not shown until one frees.
inline constexpr std::size_t kMaxBatches = 1'024;
// Popups in a frame, and bursts too.
inline constexpr std::size_t kMaxOneShots = 8'192;

// Flipped in a token for the first frame after its slot was reused.
inline constexpr std::uint32_t kReuseBit = 1U << 31U;

constexpr std::int32_t uid_of_token(std::int32_t token) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(token) & ~kReuseBit);
}

// The bits of DynamicParameters::status.
inline constexpr std::uint32_t kPoseMask = 7;
inline constexpr std::uint32_t kBurningBit = 1U << 3U;
inline constexpr std::uint32_t kSlowedBit = 1U << 4U;
inline constexpr unsigned kWeaponShift = 5;
inline constexpr unsigned kTeamShift = 8;
inline constexpr unsigned kStatusSetShift = 16;
inline constexpr std::size_t kMaxStatusSets = 65'536;

constexpr Pose pose_of(std::uint32_t status) { return static_cast<Pose>(status & kPoseMask); }
constexpr std::size_t weapon_of(std::uint32_t status) { return status >> kWeaponShift & 7U; }
constexpr std::size_t status_set_of(std::uint32_t status) { return status >> kStatusSetShift; }

struct HealthBar {
  float opacity = 0;
  float current_ratio = 0;
  float target_ratio = 0;
};

struct DynamicParameters {
  std::uint32_t hit_flash = 0;  // 0 to 255
  Colour team_colour = 0;
  std::uint32_t death_fade = 0;  // 0 to 255
  std::uint32_t status = 0;
};

using Words = std::array<std::uint32_t, 4>;

struct PopupValues {
  float value = 0;
  float style = 0;
  float scale = 0;
  float offset_cm = 0;
};

struct EffectIdentity {
  std::uint32_t epoch = 0;
  std::uint32_t counter = 0;

  friend bool operator==(EffectIdentity, EffectIdentity) = default;
};

struct Transforms {
  std::vector<Vec3> location;
  std::vector<Vec3d> location_double;
  std::vector<Quat> orientation;
  std::vector<Vec3> scale;
  std::vector<Vec3> velocity;
  std::vector<Vec3> angular_velocity;
  std::vector<Interpolation> interpolation;
  std::vector<Vec3> relative_location;
  std::vector<Quat> relative_rotation;
  std::vector<Vec3> relative_scale;
};

struct AgentBatch {
  std::uint16_t index = 0;
  std::uint16_t slot_count = 0;
  Transforms transforms;
  std::vector<std::int32_t> token;
  std::vector<std::uint8_t> hidden;
  std::vector<HealthBar> health_bar;
  std::vector<std::uint8_t> lod;
  std::vector<std::uint16_t> style;
  std::vector<DynamicParameters> dynamic_parameters;
  std::vector<Words> animation_a;
  std::vector<Words> animation_b;

  Transforms popup_transforms;
  std::vector<PopupValues> popup_values;
};

struct EffectBatch {
  std::uint16_t index = 0;
  std::uint16_t slot_count = 0;
  bool own_world = true;
  Transforms transforms;
  std::vector<EffectIdentity> identity;
  std::vector<std::uint8_t> hidden;
  std::vector<std::uint8_t> free;
  std::vector<std::uint16_t> style;

  Transforms burst_transforms;
  std::vector<std::uint16_t> burst_style;
};

}  // namespace phalanx::frames
