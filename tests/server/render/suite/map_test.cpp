#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "client/thin/living_units.h"
#include "server/render/styles/lengths.h"
#include "sim/terrain/elevation.h"
#include "tests/server/render/support/hills.h"
#include "tests/server/render/support/made_up_views.h"
#include "tests/server/render/support/theatre.h"

namespace phalanx::render::test {
namespace {

using frames::Encoding;

double ground_cm(const sim::Elevation& elevation, double x_cm, double y_cm) {
  const auto subcm = [](double cm) { return static_cast<std::int32_t>(std::lround(256 * cm)); };
  return precise_cm(elevation.height_subcm_at({subcm(x_cm), subcm(y_cm)}));
}

// One whose heights are noise, which does not compress.
config::LoadedScenario on_a_rough_map() {
  config::LoadedScenario loaded = parse(made_up_scenario());
  sim::Map& map = loaded.scenario.map.emplace(hilly_map(900, 800));
  std::mt19937 random(1);
  for (std::uint16_t& level : map.heights.levels) level = static_cast<std::uint16_t>(random());
  return loaded;
}

TEST(MapInFrames, ThatIsSmallComesWholeWithTheFirstPictureAndNeverAgain) {
  const config::LoadedScenario loaded = carnival_in_the_hills();
  Battle battle(loaded);
  Watcher& watcher = battle.add_watcher(everything(Encoding::kPacked));
  ASSERT_TRUE(battle.poll(watcher));
  const frames::Picture& picture = watcher.picture();
  ASSERT_TRUE(picture.map);
  EXPECT_EQ(picture.map->tiles, loaded.scenario.map->tiles);
  EXPECT_EQ(picture.map->levels, loaded.scenario.map->heights.levels);
  EXPECT_EQ(picture.map->layout.grounds.at(1).style, "road");
  EXPECT_EQ(picture.setup.field, (frames::Area{-2'000, -1'500, 2'000, 1'500}));
  EXPECT_THAT(shown_uids(picture), testing::SizeIs(8));

  battle.stage.subscribe(watcher.id, everything(Encoding::kPlain));
  battle.step();
  ASSERT_TRUE(battle.poll(watcher));
  EXPECT_THAT(frames::read_frame(watcher.last_frame)->map_pieces, testing::IsEmpty());
}

TEST(MapInFrames, ThatIsLargeComesInBoundedFramesAtOnceWhileOthersGetTheirPictures) {
  const config::LoadedScenario loaded = on_a_rough_map();
  Theatre theatre(loaded);
  theatre.show(view_of(0, {1, 2}));
  Watcher& loading = theatre.add_watcher({.rate_hz = frames::kMinRateHz});
  Watcher& other = theatre.add_watcher({.map = false});
  ASSERT_TRUE(theatre.poll(loading));
  ASSERT_TRUE(theatre.poll(other));
  EXPECT_THAT(shown_uids(other.picture()), testing::ElementsAre(1, 2));

  int frame_count = 1;
  for (; loading.picture().header.map_only; ++frame_count) {
    EXPECT_LT(loading.last_frame.size(), 2 * frames::kMaxMapPieceBytes + 4'096);
    EXPECT_FALSE(loading.picture().map);
    ASSERT_TRUE(theatre.poll(loading));
  }
  EXPECT_GE(frame_count, 3);
  EXPECT_EQ(loading.picture().map->tiles, loaded.scenario.map->tiles);
  EXPECT_EQ(loading.picture().map->levels, loaded.scenario.map->heights.levels);
  EXPECT_THAT(shown_uids(loading.picture()), testing::ElementsAre(1, 2));
  theatre.show(view_of(1, {1, 2}));
  EXPECT_FALSE(theatre.poll(loading)) << "from the first picture on, the rate holds";
}

TEST(MapInFrames, HasTheSimulationsHeightsInsideItAndBeyond) {
  const config::LoadedScenario loaded = carnival_in_the_hills();
  const sim::Elevation elevation(*loaded.scenario.map);
  const auto map = Theatre(loaded).stage.map();
  std::mt19937 random(2);
  std::uniform_real_distribution<double> coordinate_cm(-2'500, 2'500);
  for (int i = 0; i < 1'000; ++i) {
    const double x = coordinate_cm(random);
    const double y = coordinate_cm(random);
    ASSERT_NEAR(map->height_cm_at(x, y), ground_cm(elevation, x, y), 0.02) << x << ", " << y;
  }
}

TEST(MapInFrames, ThatDoesNotFitItsLayoutIsRefused) {
  Battle battle(carnival_in_the_hills());
  Watcher& watcher = battle.add_watcher({});
  ASSERT_TRUE(battle.poll(watcher));
  using Damage = void (*)(frames::Frame&);
  const std::vector<Damage> damages{
      [](frames::Frame& frame) { frame.setup->map->grounds.pop_back(); },
      [](frames::Frame& frame) { frame.setup->map->grid.rows -= 1; },
      [](frames::Frame& frame) { frame.setup->map->grid.rows = 4'097; },
      [](frames::Frame& frame) { frame.setup->map->height_rows -= 1; },
      [](frames::Frame& frame) { frame.setup->map.reset(); },
      [](frames::Frame& frame) { frame.map_pieces.pop_back(); },
      [](frames::Frame& frame) { frame.map_pieces.back().pop_back(); },
      [](frames::Frame& frame) { frame.obstacles->front().style = 1; }};
  for (std::size_t i = 0; i < damages.size(); ++i) {
    frames::Frame frame = *frames::read_frame(watcher.last_frame);
    ASSERT_TRUE(frames::FrameDecoder().apply(frames::FrameWriter().write(frame)));
    damages[i](frame);
    EXPECT_FALSE(frames::FrameDecoder().apply(frames::FrameWriter().write(frame))) << i;
  }
}

class OnTheGround : public testing::TestWithParam<Encoding> {};

TEST_P(OnTheGround, StandAgentsEffectsBurstsPopupsAndObstacles) {
  const config::LoadedScenario loaded = carnival_in_the_hills();
  const sim::Elevation elevation(*loaded.scenario.map);
  Battle battle(loaded);
  Watcher& watcher = battle.add_watcher(everything(GetParam()));
  std::map<std::string, int> checked;
  const auto check = [&](const std::string& what, frames::Vec3 at, double above_cm = 0) {
    ++checked[what];
    EXPECT_NEAR(at.z, ground_cm(elevation, at.x, at.y) + above_cm, 0.05) << what;
  };
  for (int tick = 0; tick < 150; ++tick, battle.step()) {
    ASSERT_TRUE(battle.poll(watcher));
    const frames::Picture& picture = watcher.picture();
    for (const std::int32_t uid : shown_uids(picture)) {
      const auto [batch, slot] = agent(picture, uid);
      const frames::Vec3 at = batch->transforms.location[slot];
      const frames::Vec3 speed = batch->transforms.velocity[slot];
      check("agent", at);
      check("step", {at.x + speed.x / 30, at.y + speed.y / 30, at.z + speed.z / 30});
    }
    for (const auto& [index, batch] : picture.agents) {
      for (const frames::Vec3 at : batch.popup_transforms.location) check("popup", at);
    }
    for (const ShownEffect& dust : bursts(picture, "dust")) {
      const auto& style = picture.setup.effect_styles[dust.batch->burst_style[dust.row]];
      check("burst", dust.location, style.relative.location.z);
    }
    for (const ShownEffect& halo : attached_effects(picture, "halo")) {
      if (!halo.batch->own_world) check("effect", halo.location);
    }
    for (const frames::Obstacle& fence : picture.obstacles) {
      check("obstacle", {fence.footprint.x_cm, fence.footprint.y_cm, fence.ground_cm});
    }
  }
  EXPECT_THAT(checked, testing::SizeIs(6));
}

TEST_P(OnTheGround, AMissileFliesAtItsHeightInTheWorld) {
  Battle battle(carnival_in_the_hills());
  Watcher& watcher = battle.add_watcher({.encoding = GetParam(), .rate_hz = frames::kMaxRateHz});
  int checked = 0;
  for (int tick = 0; tick < 90; ++tick, battle.step()) {
    ASSERT_TRUE(battle.poll(watcher));
    std::vector<double> shown_cm;
    for (const ShownEffect& arrow : attached_effects(watcher.picture(), "arrow")) {
      shown_cm.push_back(arrow.location.z);
    }
    std::vector<double> true_cm;
    for (const sim::Slot slot : battle.world.state().projectiles.slots()) {
      true_cm.push_back(precise_cm(battle.world.projectile_height_subcm(slot)));
      ++checked;
    }
    ASSERT_THAT(shown_cm, testing::UnorderedPointwise(testing::DoubleNear(2), true_cm));
  }
  EXPECT_GT(checked, 20);
}

TEST_P(OnTheGround, ABeamClimbsToItsTarget) {
  config::LoadedScenario loaded = parse(made_up_scenario());
  loaded.scenario.types[0].weapon->delivery = sim::Delivery::kInstant;
  const sim::Elevation elevation(loaded.scenario.map.emplace(hilly_map(40, 30)));
  Theatre theatre(loaded);
  Watcher& watcher = theatre.add_watcher(everything(GetParam()));
  RenderView view = view_of(1, {1});
  view.events.push_back({.kind = sim::EventKind::kStrike, .at_subcm = {sim::bounds::cm(-900), 0}});
  theatre.show(std::move(view));
  ASSERT_TRUE(theatre.poll(watcher));

  const ShownEffect beam = bursts(watcher.picture(), "beam").at(0);
  const frames::Vec3 span =
      rotate(beam.batch->burst_transforms.orientation[beam.row], {beam.scale.x, 0, 0});
  const double rise_cm = ground_cm(elevation, -900, 0) - ground_cm(elevation, 0, 0);
  ASSERT_GT(std::abs(rise_cm), 20);
  EXPECT_NEAR(span.x, -900, 0.1);
  EXPECT_NEAR(span.z, rise_cm, 0.1);
}

INSTANTIATE_TEST_SUITE_P(InEachEncoding, OnTheGround,
                         testing::Values(Encoding::kPlain, Encoding::kPacked));

TEST(MapInFrames, ThatIsNotSubscribedLeavesPackedFramesFlatAndCostsThemNothing) {
  Battle battle(carnival_in_the_hills());
  Watcher& with = battle.add_watcher({.rate_hz = frames::kMaxRateHz});
  Watcher& packed = battle.add_watcher({.rate_hz = frames::kMaxRateHz, .map = false});
  Watcher& plain = battle.add_watcher(
      {.encoding = Encoding::kPlain, .rate_hz = frames::kMaxRateHz, .map = false});
  for (int tick = 0; tick < 3; ++tick, battle.step()) {
    for (Watcher* watcher : {&with, &packed, &plain}) ASSERT_TRUE(battle.poll(*watcher));
  }
  EXPECT_LE(with.last_frame.size(), packed.last_frame.size() + 8);
  EXPECT_FALSE(packed.picture().map || plain.picture().map);
  // The first is a knight, whose mesh is 5 cm up.
  EXPECT_NEAR(client::living_units(packed.picture())[0].location.z, 5, 0.01);
  EXPECT_GT(client::living_units(plain.picture())[0].location.z, 1'000);
}

}  // namespace
}  // namespace phalanx::render::test
