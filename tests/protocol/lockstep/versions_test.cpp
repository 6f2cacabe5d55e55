#include <gmock/gmock.h>

#include <functional>

#include "protocol/lockstep/compression.h"
#include "protocol/lockstep/tables.h"
#include "sim/rules/validate.h"
#include "tests/protocol/small_scenario.h"

namespace phalanx::lockstep {
namespace {

using testing::HasSubstr;

std::string verdict_on(const Bytes& bytes) {
  const Decoded<sim::Scenario> decoded = decode_scenario(bytes);
  return decoded ? "accepted" : decoded.error();
}

sim::Scenario mapped_scenario(std::int32_t side = 3) {
  sim::Scenario scenario = testing_support::small_scenario();
  scenario.rules_version = 2;
  sim::Map& map = scenario.map.emplace(sim::Map{.size_x = side, .size_y = side});
  map.grounds = {{.name = "open"}, {.name = "mud", .cost_milli = {2'500, 0}}};
  map.heights = {.size_x = side, .size_y = side, .highest_subcm = sim::bounds::cm(900)};
  for (std::int32_t tile = 0; tile < side * side; ++tile) {
    const std::int32_t x = tile % side;
    const std::int32_t y = tile / side;
    map.tiles.push_back(x > y ? 1 : 0);
    map.heights.levels.push_back(static_cast<std::uint16_t>(x * y / 2 + 31 * x + 17 * y));
  }
  return scenario;
}

// Writes `to` over the start of the first `from`.
Bytes with_bytes_changed(Bytes bytes, const Bytes& from, const Bytes& to) {
  const auto found = std::search(bytes.begin(), bytes.end(), from.begin(), from.end());
  if (found == bytes.end()) throw std::runtime_error("the buffer does not hold those bytes");
  std::ranges::copy(to, found);
  return bytes;
}

TEST(ScenarioVersions, AReaderOfVersion1MeetsOnlyTheNumberOfALaterOne) {
  const Bytes bytes = encode_scenario(mapped_scenario());
  const fb::rules::Scenario& outer = *verified_root<fb::rules::Scenario>(bytes);
  EXPECT_EQ(outer.rules_version(), 2);
  EXPECT_EQ(outer.regiments(), nullptr);
  EXPECT_EQ(outer.envelope()->features()->Get(0)->str(), "map");
  EXPECT_TRUE(decode_scenario(bytes) == mapped_scenario());
}

TEST(ScenarioVersions, ALaterVersionOrFeatureIsRefusedByNameBeforeAnythingUnknownInIt) {
  sim::Scenario scenario = mapped_scenario();
  scenario.obstacles = {{.shape = {.kind = sim::ShapeKind{200}}}};
  EXPECT_EQ(verdict_on(with_bytes_changed(encode_scenario(scenario), {'m', 'a', 'p', 0},
                                          {'l', 'u', '\n'})),
            "the scenario needs the feature 'lu?', which this build lacks");
  scenario.rules_version = 99;
  EXPECT_EQ(verdict_on(encode_scenario(scenario)),
            "rules_version: is 99, but this build knows the rules up to version 2");
}

TEST(ScenarioVersions, Version1RefusesWhatNeedsVersion2FromAnySource) {
  const std::vector<std::function<void(sim::Scenario&)>> changes{
      [](auto& scenario) { scenario.map = mapped_scenario().map; },
      [](auto& scenario) {
        scenario.areas = {{"camp", {}}};
      },
      [](auto& scenario) { scenario.combat.rear_multiplier_milli = 0; },
      [](auto& scenario) { scenario.types[0].shield_arc_q16 = 0; },
      [](auto& scenario) { scenario.regiments[0].stance = sim::Stance::kDefensive; },
      [](auto& scenario) {
        scenario.terrain = {
            {.shape = {.kind = sim::ShapeKind::kLine, .points_subcm = {{}, {9, 9}}}}};
      },
  };
  for (const auto& change : changes) {
    sim::Scenario scenario = testing_support::small_scenario();
    change(scenario);
    EXPECT_THAT(verdict_on(encode_scenario(scenario)), HasSubstr("needs rules_version = 2"));
    scenario.rules_version = 2;
    EXPECT_EQ(verdict_on(encode_scenario(scenario)), "accepted");
  }
}

TEST(ScenarioVersions, AnOrderOfVersion2IsRefusedInAMatchOfVersion1) {
  const sim::Selection van{sim::SelectionKind::kRegiment, sim::RegimentId{1}};
  const std::vector<std::pair<sim::Order, std::string>> cases{
      {{.kind = sim::OrderKind::kSetStance, .units = van}, "kind: \"set_stance\" "},
      {{.kind = sim::OrderKind::kAttackRegiment,
        .units = van,
        .target_regiment = sim::RegimentId{2}},
       "kind: \"attack_regiment\" "},
      {{.kind = sim::OrderKind::kMove, .units = van, .frontage_subcm = 1}, "frontage_cm: "},
      {{.kind = sim::OrderKind::kMove, .units = van, .walk = true}, "walk: "},
  };
  for (const auto& [order, key] : cases) {
    const auto old = sim::validate(testing_support::small_scenario(), sim::TeamOrder{{}, order});
    EXPECT_EQ(old ? "accepted" : old.error().message(),
              key + "needs rules_version = 2, and this scenario has version 1");
    EXPECT_TRUE(sim::validate(mapped_scenario(), sim::TeamOrder{{}, order}));
  }
  const sim::Order aimless{.kind = sim::OrderKind::kAttackRegiment, .units = van};
  EXPECT_FALSE(sim::validate(mapped_scenario(), sim::TeamOrder{{}, aimless}));
}

TEST(MapCodec, ABrokenMapIsRefusedWithItsCause) {
  const std::vector<std::pair<std::function<void(sim::Map&)>, std::string>> cases{
      {[](auto& map) { map.tiles.pop_back(); }, "map.tiles: has 8 values for a size of 3 by 3"},
      {[](auto& map) { map.tiles[4] = 2; }, "map.tiles: has a ground that the map does not list"},
      {[](auto& map) { map.grounds.clear(); }, "does not list"},
      {[](auto& map) { map.size_x = -3; }, "map.tiles: compiles to -3"},
      {[](auto& map) { map.tile_cm = 0; }, "map.tile_cm"},
      {[](auto& map) { map.origin_subcm.y = sim::bounds::kWorld.max.y - 9; }, "outside the world"},
      {[](auto& map) { map.grounds[1].name = "open"; }, "ground.open: comes twice"},
      {[](auto& map) { map.grounds[1].cost_milli[1] = 1; }, "ground.mud.cost"},
      {[](auto& map) { map.heights.levels.clear(); }, "map.heights: has 0 values"},
      {[](auto& map) { map.heights = {.size_x = 5}; }, "no pixels along one side"},
      {[](auto& map) { map.heights.highest_subcm = -1; }, "map.height_range_cm"},
      {[](auto& map) { map.max_slope_q16 = sim::kFullTurnQ16 / 4; }, "map.max_slope_deg"},
  };
  for (const auto& [change, cause] : cases) {
    sim::Scenario scenario = mapped_scenario();
    change(*scenario.map);
    EXPECT_THAT(verdict_on(encode_scenario(scenario)), HasSubstr(cause));
  }
}

TEST(MapCodec, TilesThatAreDamagedOrUnpackBeyondTheLargestMapAreRefused) {
  sim::Scenario scenario = mapped_scenario();
  EXPECT_THAT(
      verdict_on(with_bytes_changed(encode_scenario(scenario), compress(scenario.map->tiles), {0})),
      HasSubstr("bad tiles in the map"));
  scenario.map->tiles.resize(sim::bounds::kMaxMapTiles + 1);
  EXPECT_EQ(verdict_on(encode_scenario(scenario)),
            "bad tiles in the map: it holds more than 16777216 bytes");
}

TEST(MapCodec, SmoothGroundShrinksToUnderATenth) {
  const sim::Scenario scenario = mapped_scenario(256);
  const Bytes bytes = encode_scenario(scenario);
  EXPECT_LT(bytes.size(), 3U * 256 * 256 / 10);
  EXPECT_TRUE(decode_scenario(bytes) == scenario);
}

}  // namespace
}  // namespace phalanx::lockstep
