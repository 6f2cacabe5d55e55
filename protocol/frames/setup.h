#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/frames/catalogue.h"
#include "protocol/frames/geometry.h"

// What a renderer must know of the match. frame.fbs explains each field.
namespace phalanx::frames {

using Colour = std::uint32_t;  // 0xAABBGGRR

constexpr Colour colour_from_rgb(std::uint32_t rgb) {
  return 0xff000000U | (rgb & 0xffU) << 16U | (rgb & 0xff00U) | (rgb >> 16U & 0xffU);
}

struct Interpolation {
  float speed = 0;
  float prediction_s = 0;
  float snap_cm = 0;
  float enabled = 0;  // 0 or 1

  friend bool operator==(const Interpolation&, const Interpolation&) = default;
};

struct Clip {
  std::uint16_t start_frame = 0;
  std::uint16_t end_frame = 0;
  std::uint16_t fps_x16 = 0;
  bool loop = false;

  friend bool operator==(const Clip&, const Clip&) = default;
};

// Each is also the index of its clip.
enum class Pose : std::uint8_t { kIdle, kMoving, kWindingUp, kRecovering, kDead };

// Every type has the first kCommonClips. The rest are for its second weapon, its third and so on.
inline constexpr std::array<std::string_view, 20> kClipNames{
    "idle",      "move",      "windup",    "recover",   "death",     "hit",      "windup_2",
    "recover_2", "windup_3",  "recover_3", "windup_4",  "recover_4", "windup_5", "recover_5",
    "windup_6",  "recover_6", "windup_7",  "recover_7", "windup_8",  "recover_8"};
inline constexpr std::size_t kCommonClips = 6;
inline constexpr std::size_t kHitClip = 5;

struct TeamStyle {
  std::string name;
  std::uint8_t alliance = 0;
  Colour colour = 0;

  friend bool operator==(const TeamStyle&, const TeamStyle&) = default;
};

struct AgentStyle {
  std::string name;
  std::string mesh;
  float radius_cm = 0;
  float half_length_cm = 0;
  float height_cm = 0;
  Vec3 scale = kUnitScale;
  Transform relative;
  Interpolation interpolation;
  std::array<Clip, kCommonClips> clips;
  std::uint32_t corpse_ticks = 0;
  std::vector<Clip> weapon_clips;  // a wind-up and a recovery for each weapon after the first

  friend bool operator==(const AgentStyle&, const AgentStyle&) = default;
};

struct EffectStyle {
  std::string name;
  Colour colour = 0;
  float duration_s = 0;
  Transform relative;
  Vec3 parent_scale = kUnitScale;
  Interpolation interpolation;
  bool server_interpolated = false;
  std::string weapon;

  friend bool operator==(const EffectStyle&, const EffectStyle&) = default;
};

struct PopupStyle {
  std::string name;
  Colour colour = 0;
  float scale = 1;

  friend bool operator==(const PopupStyle&, const PopupStyle&) = default;
};

struct TerrainPatch {
  std::string name;
  Footprint footprint;
  float cost = 1;

  friend bool operator==(const TerrainPatch&, const TerrainPatch&) = default;
};

struct ShapeStyle {
  std::string name;
  std::string style;
  Colour colour = 0;
  std::vector<Point> outline_cm;
  float line_width_cm = 0;

  friend bool operator==(const ShapeStyle&, const ShapeStyle&) = default;
};

struct Ground {
  std::string name;
  std::string style;
  Colour colour = 0;
  float height_cm = 0;
  bool blocks_walkers = false;

  friend bool operator==(const Ground&, const Ground&) = default;
};

struct MapLayout {
  CellGrid grid;  // of the tiles
  std::uint16_t height_columns = 0;
  std::uint16_t height_rows = 0;
  double lowest_cm = 0;
  double highest_cm = 0;
  std::vector<Ground> grounds;

  std::size_t level_count() const { return std::size_t{height_columns} * height_rows; }

  friend bool operator==(const MapLayout&, const MapLayout&) = default;
};

struct Setup {
  std::string name;
  std::uint16_t tick_rate_hz = 0;
  std::uint32_t grid_cell_cm = 0;
  Area field;
  std::optional<std::uint8_t> team;
  bool fog = false;
  float delay_s = 0;
  std::uint32_t flash_ticks = 1;
  std::uint32_t ease_ticks = 1;
  std::vector<TeamStyle> teams;
  std::vector<AgentStyle> agent_styles;
  std::vector<EffectStyle> effect_styles;
  std::vector<PopupStyle> popup_styles;
  std::vector<TerrainPatch> terrain;
  std::vector<std::string> regiment_names;
  std::vector<ShapeStyle> terrain_styles;
  std::vector<ShapeStyle> obstacle_styles;
  std::optional<MapLayout> map;
  std::optional<Catalogue> catalogue;

  friend bool operator==(const Setup&, const Setup&) = default;
};

}  // namespace phalanx::frames
