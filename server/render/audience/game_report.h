#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "protocol/frames/game.h"
#include "server/render/audience/hud.h"

// One side's share of the state of play.
namespace phalanx::render {

struct GameOutlook {
  const Side& side;
  const RenderView& view;
  std::span<const std::uint32_t> seen_units;  // rows of the view, rising
  std::span<const ObstacleRow> known_obstacles;
};

// Without fields and news.
frames::Game make_game(const GameOutlook& outlook);

// Of units, only those in the area. `sighted` is make_game's.
std::vector<frames::FieldValue> make_field_values(const GameOutlook& outlook,
                                                  std::span<const frames::SightedRegiment> sighted,
                                                  const std::optional<sim::Rect>& area);

struct GameNews {
  std::vector<std::int32_t> fallen;
  std::vector<frames::GameEvent> events;
};

// `before` is the view that came last, if any did.
GameNews collect_game_news(const Side& side, const RenderView* before,
                           const Publication& publication);

}  // namespace phalanx::render
