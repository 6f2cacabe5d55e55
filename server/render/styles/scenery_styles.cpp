#include "server/render/styles/scenery_styles.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "server/render/styles/lengths.h"

namespace phalanx::render {
namespace {

static_assert(frames::kMaxMapSideTiles == sim::bounds::kMapSideTiles.max);
static_assert(frames::kMaxHeightsSide == sim::bounds::kHeightsSidePixels.max);

struct KnownStyle {
  std::string_view style;
  std::uint32_t rgb;
  std::array<std::string_view, 6> hints;  // other words that suggest it in a name
};

// In each list the first whose word a name holds wins, so "river_bridge" is a bridge.
constexpr std::array<KnownStyle, 10> kFlatStyles{{
    {"bridge", 0x8f6b42, {}},
    {"ford", 0x6c9c98, {"shallow"}},
    {"road", 0xb9a37a, {"path", "street", "track"}},
    {"water", 0x38738c, {"river", "lake", "pond", "stream", "moat"}},
    {"woods", 0x30542e, {"wood", "forest", "grove", "thicket"}},
    {"mud", 0x6b593d, {"marsh", "swamp", "bog"}},
    {"rock", 0x8f8a80, {"cliff", "crag", "mountain"}},
    {"sand", 0xd6c493, {"beach", "desert", "dune"}},
    {"snow", 0xe9eef2, {}},
    {"open", 0x6f8447, {"grass", "meadow"}},
}};

constexpr std::array<KnownStyle, 4> kStandingStyles{{
    {"gate", 0x996e42, {"door"}},
    {"palisade", 0x996e42, {"fence", "stockade", "barricade"}},
    {"wall", 0xbdb5a6, {"tower"}},
    {"rock", 0x8f8a80, {"boulder", "cliff", "crag"}},
}};

std::string_view style_in_name(std::string name, std::span<const KnownStyle> styles,
                               std::string_view otherwise) {
  for (char& letter : name) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  const auto is_in_name = [&](std::string_view word) {
    return !word.empty() && name.find(word) != std::string::npos;
  };
  for (const KnownStyle& known : styles) {
    if (is_in_name(known.style) || std::ranges::any_of(known.hints, is_in_name)) return known.style;
  }
  return otherwise;
}

std::string_view default_style(const sim::Obstacle& obstacle) {
  if (!obstacle.blocks_missiles && obstacle.height_subcm == 0) return "water";
  const bool is_round = obstacle.shape.kind == sim::ShapeKind::kCircle ||
                        obstacle.shape.kind == sim::ShapeKind::kPolygon;
  std::string_view style = is_round && !obstacle.owner ? "rock" : "wall";
  if (obstacle.health_milli > 0) style = "palisade";
  const bool stops_only_bodies = !obstacle.blocks_missiles && !obstacle.blocks_sight;
  if (stops_only_bodies && style_in_name(obstacle.name, kFlatStyles, "") == "water")
    style = "water";
  return style_in_name(obstacle.name, kStandingStyles, style);
}

bool blocks_walkers(const sim::Ground& ground) {
  return (ground.blocked_layers & sim::kGroundLayer) != 0;
}

std::string_view default_style(const sim::Ground& ground) {
  const std::int32_t cost_milli = ground.cost_milli.empty() ? 0 : ground.cost_milli.front();
  std::string_view style = "open";
  if (blocks_walkers(ground)) {
    style = ground.height_subcm > 0 ? "rock" : "water";
  } else if (ground.concealment_subcm > 0) {
    style = "woods";
  } else if (cost_milli != 0 && cost_milli != sim::kMilli) {
    style = cost_milli < sim::kMilli ? "road" : "mud";
  }
  return style_in_name(ground.name, kFlatStyles, style);
}

std::optional<frames::Colour> colour_of(std::string_view style) {
  for (const auto styles : {std::span<const KnownStyle>(kFlatStyles), {kStandingStyles}}) {
    const auto found = std::ranges::find(styles, style, &KnownStyle::style);
    if (found != styles.end()) return frames::colour_from_rgb(found->rgb);
  }
  return std::nullopt;
}

// A style of a studio's own has the colour of the one that it replaces.
frames::ShapeStyle dress(const std::string& name, std::string_view by_default,
                         const frames::SceneryLooks& looks) {
  const auto found = looks.find(name);
  const frames::SceneryLook look = found == looks.end() ? frames::SceneryLook{} : found->second;
  const std::string style = look.style.value_or(std::string(by_default));
  const frames::Colour colour = colour_of(style).value_or(colour_of(by_default).value_or(0));
  return {.name = name, .style = style, .colour = look.colour.value_or(colour)};
}

}  // namespace

frames::ShapeStyle make_obstacle_style(const sim::Obstacle& obstacle,
                                       const frames::Presentation& presentation) {
  return dress(obstacle.name, default_style(obstacle), presentation.obstacles);
}

frames::ShapeStyle make_terrain_style(const sim::TerrainPatch& patch,
                                      const frames::Presentation& presentation) {
  return dress(patch.name, style_in_name(patch.name, kFlatStyles, "mud"), presentation.terrain);
}

frames::Map make_map(const sim::Map& map, const frames::Presentation& presentation) {
  const auto side = [](std::int32_t count) { return static_cast<std::uint16_t>(count); };
  frames::MapLayout layout{
      .grid = {precise_cm(map.origin_subcm.x), precise_cm(map.origin_subcm.y),
               static_cast<double>(map.tile_cm), side(map.size_x), side(map.size_y)},
      .height_columns = side(map.heights.size_x),
      .height_rows = side(map.heights.size_y),
      .lowest_cm = precise_cm(map.heights.lowest_subcm),
      .highest_cm = precise_cm(map.heights.highest_subcm)};
  for (const sim::Ground& ground : map.grounds) {
    const frames::ShapeStyle look = dress(ground.name, default_style(ground), presentation.grounds);
    layout.grounds.push_back(
        {ground.name, look.style, look.colour, to_cm(ground.height_subcm), blocks_walkers(ground)});
  }
  return {std::move(layout), map.tiles, map.heights.levels};
}

}  // namespace phalanx::render
