#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "protocol/frames/setup.h"

// What a scenario file says about how its battle looks. None of it reaches the world or its
// hashes. Whatever is left out is derived from the rules, so an empty one is a whole one.
namespace phalanx::frames {

// When a unit type shows an effect. Those up to kSlowed are attached, and the rest are bursts.
enum class EffectRole : std::uint8_t {
  kProjectile,
  kTrail,
  kAura,
  kBurning,
  kSlowed,
  kSpawn,
  kStrike,
  kLaunch,
  kImpact,
  kHit,
  kDeath,
  kHeal,
};

inline constexpr std::array<std::string_view, 12> kEffectRoleNames{
    "projectile", "trail",  "aura",   "burning", "slowed", "spawn",
    "strike",     "launch", "impact", "hit",     "death",  "heal"};

// The effects that types show unless they name others.
inline constexpr std::array<std::string_view, 15> kDefaultEffectNames{
    "arrow", "boulder", "bolt",   "trail", "fire",   "frost", "spawn", "beam",
    "blast", "dust",    "sparks", "death", "rubble", "cast",  "heal"};

inline constexpr float kMaxLookCm = 100'000;
inline constexpr float kMaxLookScale = 1'000;
inline constexpr float kMaxIdleBatchS = 86'400;
inline constexpr std::size_t kMaxLodDistances = 7;
// By default the clips are a strip of this many frames each.
inline constexpr std::size_t kDefaultClipFrames = 30;
inline constexpr std::size_t kMaxModelParts = 256;
inline constexpr std::size_t kMaxModelNameBytes = 4'096;

constexpr bool loops_by_default(std::size_t clip) {
  return clip <= static_cast<std::size_t>(Pose::kMoving);
}

struct EffectLook {
  std::optional<Colour> colour;
  std::optional<float> radius_cm;
  std::optional<Vec3> offset_cm;
  std::optional<float> duration_s;
  bool server_interpolated = false;

  friend bool operator==(const EffectLook&, const EffectLook&) = default;
};

// A glTF animation, or a part of one, that is played as one of a type's clips.
struct ModelClip {
  std::string animation;
  float from = 0;  // both are shares of its length
  float to = 1;

  friend bool operator==(const ModelClip&, const ModelClip&) = default;
};

// A studio's own model of a type.
struct ModelLook {
  // UTF-8. A recording keeps only its portable_model_name.
  std::string file;
  // Where `file` starts. A recording does not keep it.
  std::optional<std::string> folder;
  std::array<std::optional<ModelClip>, kClipNames.size()> clips;
  // Names of the file's nodes or materials.
  std::vector<std::string> hidden_parts;
  std::vector<std::string> team_parts;

  friend bool operator==(const ModelLook&, const ModelLook&) = default;
};

// `file` if it stays below the folder where it starts, and otherwise its last part. So a recording
// tells nothing of its writer's disk, and names nothing outside its own folder on a reader's.
std::string portable_model_name(std::string file);

struct TypeLook {
  std::optional<std::string> mesh;
  std::optional<float> height_cm;
  Vec3 scale = kUnitScale;
  std::optional<Vec3> mesh_offset_cm;
  float mesh_yaw_deg = 0;
  Vec3 mesh_scale = kUnitScale;
  bool interpolate = true;
  std::optional<float> interpolation_speed;
  std::optional<float> prediction_s;
  std::optional<float> snap_cm;
  bool popups = true;
  std::array<std::optional<Clip>, kClipNames.size()> clips;
  // By role: an effect's name, or an empty one for no effect.
  std::array<std::optional<std::string>, kEffectRoleNames.size()> effects;
  std::optional<ModelLook> model;

  friend bool operator==(const TypeLook&, const TypeLook&) = default;
};

// Of an obstacle, a terrain patch or a kind of ground.
struct SceneryLook {
  std::optional<std::string> style;
  std::optional<Colour> colour;

  friend bool operator==(const SceneryLook&, const SceneryLook&) = default;
};

using SceneryLooks = std::map<std::string, SceneryLook>;

struct Presentation {
  bool fog_of_war = true;
  float idle_batch_s = -1;  // how long an empty batch stays open; below 0, for ever
  std::vector<float> lod_distances_cm{4'000, 12'000};  // rising
  // All by name.
  std::map<std::string, Colour> team_colours;
  std::map<std::string, TypeLook> types;
  std::map<std::string, EffectLook> effects;
  SceneryLooks obstacles;
  SceneryLooks terrain;
  SceneryLooks grounds;

  friend bool operator==(const Presentation&, const Presentation&) = default;
};

// For a recording's header. No bytes read as the defaults.
std::vector<std::uint8_t> write_presentation(const Presentation& presentation);
tl::expected<Presentation, std::string> read_presentation(std::span<const std::uint8_t> bytes);

}  // namespace phalanx::frames
