#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "tests/server/render/support/made_up_views.h"
#include "tests/server/render/support/theatre.h"

namespace phalanx::render::test {
namespace {

using frames::Array;
using frames::Encoding;
using testing::ElementsAre;
using testing::IsEmpty;

const frames::Picture& resubscribed(Theatre& theatre, Watcher& watcher,
                                    const frames::Subscription& subscription) {
  theatre.stage.subscribe(watcher.id, subscription);
  theatre.now += std::chrono::seconds(1);
  EXPECT_TRUE(theatre.poll(watcher));
  return watcher.picture();
}

TEST(Subscription, OnlyTheNamedArraysAreSent) {
  Theatre theatre(parse(made_up_scenario()));
  Watcher& lean = theatre.add_watcher(
      {.arrays = {Array::kIdentity, Array::kLocation}, .encoding = Encoding::kPlain});
  Watcher& full = theatre.add_watcher(everything(Encoding::kPlain));
  RenderView view = view_of(1, uids_up_to(4000));
  add_hit(view, 1, 5);
  add_projectile(view, 1);
  theatre.show(view);
  ASSERT_TRUE(theatre.poll(lean) && theatre.poll(full));

  EXPECT_EQ(lean.last_frame.size() / 4000, 16U);
  EXPECT_EQ(full.last_frame.size() / 4000, 188U);
  EXPECT_THAT(lean.picture().agents.at(0).health_bar, IsEmpty());
  EXPECT_THAT(popups(lean.picture()), IsEmpty());
  EXPECT_THAT(lean.picture().effects, IsEmpty());
  EXPECT_THAT(lean.picture().hud.teams, IsEmpty());
}

TEST(Subscription, AnyRelativeArraySelectsParentsAndOtherwiseTheServerComposes) {
  Theatre theatre(parse(made_up_scenario(R"(
    types.archer.scale = 2
    types.archer.mesh_offset_cm = [10, 0, 5]
    types.archer.mesh_scale = [1, 2, 3]
    types.archer.mesh_yaw_deg = 90)")));
  const frames::ArraySet placement{Array::kLocation, Array::kOrientation, Array::kScale};
  Watcher& watcher = theatre.add_watcher({.arrays = placement});
  RenderView view = view_of(1, {100});
  view.units.facing = {{0}, {sim::kUnitLength}};
  theatre.show(view);
  ASSERT_TRUE(theatre.poll(watcher));
  const frames::Transforms& shown = watcher.picture().agents.at(0).transforms;
  EXPECT_NEAR(shown.location[0].x, 100, 0.001);
  EXPECT_NEAR(shown.location[0].y, 20, 0.001);
  EXPECT_NEAR(shown.location[0].z, 10, 0.001);
  EXPECT_NEAR(shown.orientation[0].z, 1, 0.001);
  EXPECT_EQ(shown.scale[0], (frames::Vec3{2, 4, 6}));

  resubscribed(theatre, watcher, {.arrays = placement.with({Array::kRelativeScale})});
  EXPECT_EQ(shown.location[0], (frames::Vec3{100, 0, 0}));
  EXPECT_EQ(shown.scale[0], (frames::Vec3{2, 2, 2}));
  EXPECT_EQ(shown.relative_scale[0], (frames::Vec3{1, 2, 3}));
  EXPECT_THAT(shown.relative_location, IsEmpty());
}

TEST(Subscription, DoubleLocationsAreExactAtTheEdgeOfTheWorld) {
  Theatre theatre(parse(made_up_scenario()));
  const frames::ArraySet arrays{Array::kLocation, Array::kDoubleLocation};
  Watcher& plain = theatre.add_watcher({.arrays = arrays, .encoding = Encoding::kPlain});
  Watcher& packed = theatre.add_watcher({.arrays = arrays});
  RenderView view = view_of(1, {1});
  view.units.position = {{(1 << 29) - 1}, {-(1 << 29)}};
  theatre.show(view);
  ASSERT_TRUE(theatre.poll(plain) && theatre.poll(packed));
  const frames::Transforms& exact = plain.picture().agents.at(0).transforms;
  EXPECT_THAT(exact.location, IsEmpty());
  EXPECT_THAT(exact.location_double, ElementsAre(frames::Vec3d{2097151.99609375, -2097152, 0}));
  EXPECT_NEAR(packed.picture().agents.at(0).transforms.location_double[0].y, -2097152, 1.25);
}

TEST(Subscription, TheViewCullsUnitsPopupsAndEffectsAndMayMoveWhilePaused) {
  Theatre theatre(parse(made_up_scenario()));
  Watcher& watcher = theatre.add_watcher({.view = frames::Area{100, 0, 200, 0}});
  RenderView view = view_of(1, {99, 100, 200, 201});
  add_hit(view, 100, 10);
  add_hit(view, 201, 21);
  add_projectile(view, 150);
  add_projectile(view, 250);
  theatre.show(view);
  ASSERT_TRUE(theatre.poll(watcher));
  EXPECT_THAT(shown_uids(watcher.picture()), ElementsAre(100, 200));
  EXPECT_EQ(popups(watcher.picture()).size(), 1U);
  EXPECT_EQ(bursts(watcher.picture()).size(), 1U);
  EXPECT_EQ(attached_effects(watcher.picture()).size(), 1U);

  const frames::Area endless{200, -1e300, std::numeric_limits<double>::infinity(), 1e300};
  EXPECT_THAT(shown_uids(resubscribed(theatre, watcher, {.view = endless})), ElementsAre(200, 201));
}

TEST(Subscription, LodFollowsEachViewersOwnCamera) {
  Theatre theatre(parse(made_up_scenario("lod_distances_cm = [500, 1000]")));
  Watcher& low = theatre.add_watcher({.arrays = {Array::kLod}, .camera = frames::Vec3{0, 0, 300}});
  Watcher& far = theatre.add_watcher({.arrays = {Array::kLod}, .camera = frames::Vec3{1400, 0, 0}});
  theatre.show(view_of(1, {390, 410, 1000}));
  ASSERT_TRUE(theatre.poll(low) && theatre.poll(far));
  EXPECT_THAT(low.picture().agents.at(0).lod, ElementsAre(0, 1, 2));
  EXPECT_THAT(far.picture().agents.at(0).lod, ElementsAre(2, 1, 0));
}

TEST(Subscription, TheOverviewReplacesUnitsAboveTheLimitAndGivesWayBelowIt) {
  Theatre theatre(parse(made_up_scenario()));
  Watcher& watcher = theatre.add_watcher({.rate_hz = 60, .overview_cells = 8, .max_units = 1000});
  const frames::Picture& picture = watcher.picture();
  std::int32_t tick = 0;
  for (const auto& [count, expected] :
       {std::pair{1000, false}, {1001, true}, {950, true}, {900, false}}) {
    theatre.show(view_of(++tick, uids_up_to(count)));
    ASSERT_TRUE(theatre.poll(watcher));
    EXPECT_EQ(picture.header.overview_only, expected) << count;
    EXPECT_EQ(shown_uids(picture).size(), expected ? 0 : count);
    if (!expected) continue;
    EXPECT_EQ(std::accumulate(picture.overview.count.begin(), picture.overview.count.end(), 0),
              count);
    EXPECT_EQ(picture.overview.cell_cm, 128);
    EXPECT_EQ(picture.overview.count.at(0), 127);
  }
}

TEST(Subscription, EncodingAndArraysMayChangeOnAnyFrame) {
  Battle battle(carnival_scenario());
  Watcher& watcher = battle.add_watcher(everything(Encoding::kPacked));
  for (std::uint32_t tick = 1; tick <= 200; ++tick) {
    frames::Subscription next = everything(tick % 7 < 2 ? Encoding::kPlain : Encoding::kPacked);
    const auto changing = frames::ArraySet::from_bits(tick / 3 * 2654435761U >> 8U);
    next.arrays = changing.with({Array::kIdentity, Array::kLocation, Array::kDynamicParameters});
    battle.stage.subscribe(watcher.id, next);
    battle.step();
    ASSERT_TRUE(battle.poll(watcher));
    ASSERT_EQ(watcher.picture().header.arrays, next.arrays);
    ASSERT_LE(worst_error_cm(watcher.picture(), battle.world), 2) << tick;
  }
}

}  // namespace
}  // namespace phalanx::render::test
