#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/server/render/support/made_up_views.h"
#include "tests/server/render/support/theatre.h"

namespace phalanx::render::test {
namespace {

using namespace std::chrono_literals;
using frames::Encoding;
using testing::ElementsAre;

// Sleeps and polls as the daemon's render thread does, until the next tick is due.
int frames_until_next_tick(Theatre& theatre, Watcher& watcher) {
  const Time tick_time = theatre.now;
  int frames = 0;
  for (auto due = theatre.stage.next_frame_time(watcher.id, theatre.now);
       due && *due < tick_time + theatre.tick_period;
       due = theatre.stage.next_frame_time(watcher.id, theatre.now)) {
    theatre.now = *due;
    if (!theatre.poll(watcher)) {
      ADD_FAILURE() << "no frame came when one was promised";
      break;
    }
    ++frames;
  }
  theatre.now = tick_time;
  return frames;
}

int frames_in_a_minute(float rate_hz) {
  Theatre theatre(parse(made_up_scenario()));
  Watcher& watcher = theatre.add_watcher({.rate_hz = rate_hz});
  int frames = 0;
  for (int tick = 1; tick <= 60 * 30; ++tick) {
    theatre.show(view_of(tick, {1}));
    frames += frames_until_next_tick(theatre, watcher);
  }
  return frames;
}

TEST(Pacing, TheRateIsALongRunAverageEvenWhenItDoesNotDivideTheTickRate) {
  for (const float rate_hz : {0.5F, 7.0F, 20.0F, 29.0F, 30.0F}) {
    EXPECT_NEAR(frames_in_a_minute(rate_hz), 60 * rate_hz, 1) << rate_hz;
  }
}

TEST(Pacing, WithNothingNewARateAboveTheTicksGivesAFrameATick) {
  EXPECT_EQ(frames_in_a_minute(144), 60 * 30);
}

TEST(Pacing, AStalledViewerIsNotFloodedAfterwards) {
  Theatre theatre(parse(made_up_scenario()));
  Watcher& watcher = theatre.add_watcher({.rate_hz = 2});
  theatre.show(view_of(1, {1}));
  ASSERT_TRUE(theatre.poll(watcher));
  theatre.now += 1min;
  int frames = 0;
  for (int tick = 2; tick < 14; ++tick) {
    theatre.show(view_of(tick, {1}));
    frames += frames_until_next_tick(theatre, watcher);
  }
  EXPECT_LE(frames, 2);
}

TEST(Pacing, ViewersOfOneRateGetTheSameTicksWheneverTheyJoined) {
  Theatre theatre(parse(made_up_scenario()));
  std::vector<Watcher*> watchers;
  std::vector<std::vector<int>> ticks_shown(3);
  for (int tick = 1; tick <= 60; ++tick) {
    if (tick <= 3) watchers.push_back(&theatre.add_watcher({.rate_hz = 7}));
    theatre.show(view_of(tick, {1}));
    for (std::size_t index = 0; index < watchers.size(); ++index) {
      if (theatre.poll(*watchers[index]) && tick > 10) ticks_shown[index].push_back(tick);
    }
  }
  EXPECT_GT(ticks_shown[0].size(), 10U);
  EXPECT_THAT(ticks_shown, testing::Each(ticks_shown[0]));
}

TEST(Pacing, AViewerThatIsServedLaterInARoundStillGetsThatRoundsView) {
  Theatre theatre(parse(made_up_scenario()));
  const Watcher& watcher = theatre.add_watcher({.encoding = Encoding::kPlain});
  theatre.show(view_of(1, {1}));
  theatre.stage.advance(theatre.now);
  theatre.stage.publish(std::make_shared<const RenderView>(view_of(2, {1})), theatre.now);
  const auto frame = theatre.stage.poll_present_view(watcher.id, theatre.now);
  EXPECT_EQ(frames::read_frame(frame.value()).value().header.tick, 1U);
  EXPECT_NE(theatre.stage.next_frame_time(watcher.id, theatre.now), std::nullopt);
}

TEST(Pacing, TheLastTickArrivesWhateverTheRate) {
  Theatre theatre(parse(made_up_scenario()));
  Watcher& watcher = theatre.add_watcher({.rate_hz = frames::kMinRateHz});
  theatre.show(view_of(1, {1}));
  ASSERT_TRUE(theatre.poll(watcher));
  theatre.show(view_of(2, {1, 2}));
  ASSERT_FALSE(theatre.poll(watcher));

  theatre.stage.finish();
  ASSERT_TRUE(theatre.poll(watcher));
  EXPECT_EQ(watcher.picture().header.tick, 2U);
  EXPECT_FALSE(theatre.poll(watcher));
}

TEST(Pacing, AViewerThatJoinsAPausedMatchGetsAWholePictureAtOnceWithoutOldPopups) {
  Theatre theatre(parse(made_up_scenario()));
  RenderView view = view_of(40, {1, 2});
  add_hit(view, 1, 5);
  theatre.show(view);
  theatre.now += 10s;
  Watcher& watcher = theatre.add_watcher({});
  ASSERT_TRUE(theatre.poll(watcher));
  EXPECT_THAT(shown_uids(watcher.picture()), ElementsAre(1, 2));
  EXPECT_FLOAT_EQ(watcher.picture().header.time_since_tick_s, 10);
  EXPECT_TRUE(popups(watcher.picture()).empty());
  EXPECT_EQ(theatre.stage.next_frame_time(watcher.id, theatre.now), std::nullopt);
}

TEST(Pacing, AReportThatWasHeldBackFollowsWhenTheMatchPauses) {
  Theatre theatre(parse(made_up_scenario()));
  Watcher& watcher = theatre.add_watcher({.rate_hz = 60, .overview_cells = 8});
  for (const std::int32_t tick : {1, 2}) {
    theatre.show(view_of(tick, uids_up_to(tick)));
    ASSERT_TRUE(theatre.poll(watcher));
  }
  EXPECT_THAT(watcher.picture().overview.count, ElementsAre(1));

  theatre.now = theatre.stage.next_frame_time(watcher.id, theatre.now).value_or(theatre.now);
  ASSERT_TRUE(theatre.poll(watcher));
  EXPECT_THAT(watcher.picture().overview.count, ElementsAre(2));
  EXPECT_THAT(shown_uids(watcher.picture()), ElementsAre(1, 2));
  EXPECT_EQ(theatre.stage.next_frame_time(watcher.id, theatre.now), std::nullopt);
}

TEST(Seeking, BackwardShowsTheEarlierWorldWithoutLaterHits) {
  Theatre theatre(parse(made_up_scenario()));
  Watcher& watcher = theatre.add_watcher(everything(Encoding::kPacked));
  RenderView later = view_of(900, {1});
  add_hit(later, 1, 5);
  theatre.show(later);
  ASSERT_TRUE(theatre.poll(watcher));
  EXPECT_EQ(watcher.picture().agents.at(0).dynamic_parameters[0].hit_flash, 255U);

  theatre.show(view_of(10, {1, 2}));
  ASSERT_TRUE(theatre.poll(watcher));
  EXPECT_THAT(shown_uids(watcher.picture()), ElementsAre(1, 2));
  EXPECT_EQ(watcher.picture().agents.at(0).dynamic_parameters[0].hit_flash, 0U);
}

TEST(ServerInterpolation, MovesItsBatchBetweenTicksInOwnWorldAndSendsNoOther) {
  Theatre theatre(parse(made_up_scenario("effects.arrow.server_interpolated = true")));
  Watcher& watcher = theatre.add_watcher(everything(Encoding::kPlain));
  RenderView view = view_of(1, {1});
  add_projectile(view, 1000);
  theatre.show(view);

  const Time tick_time = theatre.now;
  for (const int quarters : {0, 1, 3, 5}) {
    theatre.now = tick_time + theatre.tick_period * quarters / 4;
    ASSERT_TRUE(theatre.poll(watcher));
    const frames::EffectBatch& batch = watcher.picture().effects.at(0);
    EXPECT_TRUE(batch.own_world);
    EXPECT_TRUE(batch.transforms.relative_location.empty());
    EXPECT_NEAR(batch.transforms.location[0].x, 900 + 25 * std::min(quarters, 4), 0.01);
    EXPECT_EQ(frames::read_frame(watcher.last_frame)->agents.size(), quarters == 0 ? 1U : 0U);
  }
  theatre.now += 100ms;
  EXPECT_FALSE(theatre.poll(watcher));
}

TEST(ServerInterpolation, IsNotDoneUnlessAnEffectAsks) {
  Theatre theatre(parse(made_up_scenario()));
  Watcher& watcher = theatre.add_watcher(everything(Encoding::kPlain));
  RenderView view = view_of(1, {});
  add_projectile(view, 1000);
  theatre.show(view);
  ASSERT_TRUE(theatre.poll(watcher));
  const frames::EffectBatch& batch = watcher.picture().effects.at(0);
  EXPECT_FALSE(batch.own_world);
  EXPECT_EQ(batch.transforms.location[0].x, 1000);
  EXPECT_EQ(batch.transforms.velocity[0], (frames::Vec3{3000, 0, 0}));
  theatre.now += theatre.tick_period / 2;
  EXPECT_FALSE(theatre.poll(watcher));
}

TEST(SpectatorDelay, HoldsBackSpectatorsButNotPlayersAndEndsWithTheMatch) {
  Theatre theatre(parse(made_up_scenario()), {.spectator_delay = 2010ms});
  Watcher& spectator = theatre.add_watcher(everything(Encoding::kPacked));
  Watcher& player = theatre.add_watcher(everything(Encoding::kPacked), sim::TeamId{0});
  for (std::uint32_t tick = 0; tick <= 100; ++tick) {
    theatre.show(view_of(static_cast<std::int32_t>(tick), {1}));
    theatre.poll(spectator);
    theatre.poll(player);
    EXPECT_EQ(player.picture().header.tick, tick);
    EXPECT_EQ(spectator.picture().header.tick, std::max(tick, 61U) - 61);
    EXPECT_THAT(shown_uids(spectator.picture()), ElementsAre(1));
  }
  EXPECT_FLOAT_EQ(spectator.picture().setup.delay_s, 2.01F);

  theatre.stage.finish();
  ASSERT_TRUE(theatre.poll(spectator));
  EXPECT_EQ(spectator.picture().header.tick, 100U);
}

TEST(SpectatorDelay, KeepsViewsFurtherApartToStayInItsBudgetAndLosesNoPopup) {
  const std::size_t view_bytes = view_of(0, uids_up_to(100)).size_bytes();
  Theatre theatre(parse(made_up_scenario()),
                  {.spectator_delay = 10s, .delay_budget_bytes = 40 * view_bytes});
  Watcher& spectator = theatre.add_watcher(everything(Encoding::kPacked));
  std::vector<std::weak_ptr<const RenderView>> published;
  std::size_t popup_count = 0;
  for (std::int32_t tick = 1; tick <= 900; ++tick) {
    auto view = std::make_shared<RenderView>(view_of(tick, uids_up_to(100)));
    add_hit(*view, 1, tick);
    published.push_back(view);
    theatre.show(std::move(view));
    if (!theatre.poll(spectator)) continue;
    popup_count += popups(spectator.picture()).size();
    EXPECT_LE(spectator.picture().header.tick + 300, tick);
  }
  EXPECT_LE(std::ranges::count_if(published, [](const auto& view) { return !view.expired(); }), 40);
  EXPECT_GT(spectator.picture().header.tick, 570U);
  EXPECT_EQ(popup_count, spectator.picture().header.tick);
}

TEST(Publishing, HoldsFewViewsWhileTheRenderThreadIsStuck) {
  Theatre theatre(parse(made_up_scenario()));
  std::vector<std::weak_ptr<const RenderView>> published;
  for (std::int32_t tick = 1; tick <= 200; ++tick) {
    const auto view = std::make_shared<const RenderView>(view_of(tick, {1}));
    published.push_back(view);
    theatre.stage.publish(view, theatre.now += theatre.tick_period);
  }
  EXPECT_LE(std::ranges::count_if(published, [](const auto& view) { return !view.expired(); }), 8);
  EXPECT_FALSE(published.back().expired());
}

}  // namespace
}  // namespace phalanx::render::test
