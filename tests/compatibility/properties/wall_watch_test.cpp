#include "tests/compatibility/walls/wall_watch.h"

#include <gmock/gmock.h>

namespace phalanx::compatibility {
namespace {

using sim::bounds::cm;
using testing::HasSubstr;

// What the watch says of a unit that is at these places on successive ticks.
std::string verdict_on(sim::Scenario scenario, const std::vector<sim::Vec2>& places_cm) {
  scenario.types.push_back({.radius_subcm = cm(10)});
  sim::State state;
  state.globals.append_row(1);
  if (!scenario.obstacles.empty()) state.obstacles.append_row(1);
  const sim::Slot unit = state.units.append_row(1);
  WallWatch watch(scenario);
  for (const sim::Vec2 place : places_cm) {
    state.units.position.set(unit, {cm(place.x), cm(place.y)});
    if (const auto offence = watch.observe(state)) return *offence;
    ++state.globals.tick[sim::Globals::kRow];
  }
  return "";
}

TEST(WallWatch, TellsCrossingAWallFromRoundingItsEnd) {
  const std::vector<sim::Vec2> corners{
      {-cm(5), -cm(500)}, {cm(5), -cm(500)}, {cm(5), cm(500)}, {-cm(5), cm(500)}};
  for (const sim::Shape& shape :
       {sim::Shape{.kind = sim::ShapeKind::kBox, .half_size_subcm = {cm(5), cm(500)}},
        {.kind = sim::ShapeKind::kPolygon, .points_subcm = corners},
        {.kind = sim::ShapeKind::kLine,
        .radius_subcm = cm(5),
        .points_subcm = {{0, -cm(500)}, {0, cm(500)}}}}) {
    const sim::Scenario walled{.obstacles = {{.shape = shape}}};
    EXPECT_THAT(verdict_on(walled, {{-30, 0}, {0, 0}}), HasSubstr("tick 1, unit 1 entered"));
    EXPECT_THAT(verdict_on(walled, {{-30, 0}, {30, 0}}), HasSubstr("crossed"));
    EXPECT_THAT(verdict_on(walled, {{-30, 0}, {-5, 0}, {5, 0}, {30, 0}}), HasSubstr("crossed"));
    EXPECT_EQ(verdict_on(walled, {{-30, 490}, {30, 490}}), "");
    EXPECT_EQ(verdict_on(walled, {{0, 0}, {2, 0}, {30, 0}}), "");
  }
}

TEST(WallWatch, KnowsAMapsEdgeAndTilesThatTouchAtACorner) {
  const sim::Scenario mapped{.map = sim::Map{.size_x = 2,
                                             .size_y = 2,
                                             .grounds = {{}, {.blocked_layers = sim::kGroundLayer}},
                                             .tiles = {0, 1, 1, 0}}};
  EXPECT_EQ(verdict_on(mapped, {{20, 20}, {90, 80}}), "");
  EXPECT_THAT(verdict_on(mapped, {{20, 20}, {-20, 20}}), HasSubstr("entered"));
  EXPECT_THAT(verdict_on(mapped, {{90, 20}, {110, 20}}), HasSubstr("entered"));
  EXPECT_THAT(verdict_on(mapped, {{90, 90}, {110, 110}}), HasSubstr("crossed"));
}

}  // namespace
}  // namespace phalanx::compatibility
