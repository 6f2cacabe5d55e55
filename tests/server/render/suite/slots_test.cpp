#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/server/render/support/made_up_views.h"
#include "tests/server/render/support/theatre.h"

namespace phalanx::render::test {
namespace {

using namespace std::chrono_literals;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

constexpr std::int32_t flipped(std::int32_t uid) {
  return uid ^ static_cast<std::int32_t>(frames::kReuseBit);
}

class Slots : public testing::TestWithParam<frames::Encoding> {
 protected:
  void open(const std::string& presentation = "") {
    theatre_ = std::make_unique<Theatre>(parse(made_up_scenario(presentation)));
    watcher_ = &theatre_->add_watcher(everything(GetParam()));
  }
  void SetUp() override { open(); }

  const frames::Picture& frame_of(RenderView view, Duration pause = {}) {
    theatre_->now += pause;
    view.tick = sim::Tick{++tick_};
    theatre_->show(std::move(view));
    EXPECT_TRUE(theatre_->poll(*watcher_));
    return watcher_->picture();
  }
  const frames::Picture& units(const std::vector<std::int32_t>& uids, Duration pause = {}) {
    return frame_of(view_of(0, uids), pause);
  }
  const frames::Picture& projectiles(const std::vector<std::int32_t>& ids, Duration pause = {}) {
    RenderView view = view_of(0, {});
    for (const std::int32_t id : ids) add_projectile(view, id);
    return frame_of(std::move(view), pause);
  }
  void skip_tick(const std::vector<std::int32_t>& uids) {
    theatre_->stage.publish(std::make_shared<RenderView>(view_of(++tick_, uids)), theatre_->now);
    theatre_->stage.advance(theatre_->now);
  }

 private:
  std::unique_ptr<Theatre> theatre_;
  Watcher* watcher_ = nullptr;
  std::int32_t tick_ = 0;
};

INSTANTIATE_TEST_SUITE_P(BothEncodings, Slots,
                         testing::Values(frames::Encoding::kPlain, frames::Encoding::kPacked),
                         [](const auto& run) { return run.index == 0 ? "Plain" : "Packed"; });

TEST_P(Slots, The4097thUnitOpensASecondBatch) {
  const frames::Picture& picture = units(uids_up_to(4096));
  ASSERT_THAT(picture.agents, SizeIs(1));
  EXPECT_EQ(picture.agents.at(0).token, uids_up_to(4096));

  units(uids_up_to(4097));
  ASSERT_THAT(picture.agents, SizeIs(2));
  EXPECT_EQ(picture.agents.at(0).token, uids_up_to(4096));
  EXPECT_THAT(picture.agents.at(1).token, ElementsAre(4097));
  EXPECT_NEAR(picture.agents.at(1).transforms.location[0].x, 4097, 1.25);
}

TEST_P(Slots, The2049thEffectOpensASecondBatch) {
  const frames::Picture& picture = projectiles(uids_up_to(2048));
  ASSERT_THAT(picture.effects, SizeIs(1));
  EXPECT_EQ(picture.effects.at(0).slot_count, 2048);

  projectiles(uids_up_to(2049));
  ASSERT_THAT(picture.effects, SizeIs(2));
  EXPECT_THAT(attached_effects(picture, "arrow"), SizeIs(2049));
  EXPECT_NEAR(picture.effects.at(1).transforms.location.at(0).x, 2049, 1.25);
}

TEST_P(Slots, AnEmptySlotIsHiddenWithNoTokenAndNoSize) {
  units({1, 2, 3});
  const frames::AgentBatch& batch = units({1, 3}).agents.at(0);
  EXPECT_THAT(batch.token, ElementsAre(1, 0, 3));
  EXPECT_THAT(batch.hidden, ElementsAre(0, 1, 0));
  EXPECT_EQ(batch.transforms.scale[1], frames::Vec3{});
}

TEST_P(Slots, ABurstOfTicksInsideOneFrameDoesNotUseUpTheCooldown) {
  units({1});
  units({});
  for (int tick = 0; tick < 30; ++tick) skip_tick({});
  EXPECT_THAT(units({2}).agents.at(0).token, ElementsAre(0, 2));
}

TEST_P(Slots, ASlowViewerStillSeesASlotEmptyBeforeItsNextUse) {
  units({1});
  EXPECT_THAT(units({2}, 1h).agents.at(0).token, ElementsAre(0, 2));
}

TEST_P(Slots, AReusedSlotFlipsItsTokenForOneFrameEvenForTheSameUnit) {
  units({7});
  units({});
  const frames::Picture& picture = units({7}, 1s);
  EXPECT_THAT(picture.agents.at(0).token, ElementsAre(flipped(7)));
  EXPECT_EQ(picture.agents.at(0).transforms.interpolation[0].enabled, 0);

  units({7});
  EXPECT_THAT(picture.agents.at(0).token, ElementsAre(7));
  EXPECT_EQ(picture.agents.at(0).transforms.interpolation[0].enabled, 1);
}

TEST_P(Slots, AnEffectSlotCoolsForThreeSecondsAndThenTakesANewIdentity) {
  const frames::Picture& picture = projectiles({1});
  const frames::EffectIdentity first = picture.effects.at(0).identity[0];
  projectiles({});
  projectiles({2}, 2900ms);
  EXPECT_THAT(picture.effects.at(0).hidden, ElementsAre(1, 0));
  EXPECT_THAT(picture.effects.at(0).free, ElementsAre(0, 0));

  projectiles({2}, 100ms);
  EXPECT_THAT(picture.effects.at(0).free, ElementsAre(1, 0));
  projectiles({2, 3});
  EXPECT_THAT(picture.effects.at(0).hidden, ElementsAre(0, 0));
  EXPECT_NE(picture.effects.at(0).identity[0], first);
}

TEST_P(Slots, ByDefaultAnEmptyBatchStaysForEver) {
  units({1});
  units({});
  units({}, 1h);
  const frames::Picture& picture = units({}, 1h);
  ASSERT_THAT(picture.agents, SizeIs(1));
  EXPECT_THAT(picture.agents.at(0).hidden, Each(1));
}

TEST_P(Slots, AnEmptyBatchIsRemovedAfterItsCountdownAndCanOpenAgain) {
  open("idle_batch_s = 2");
  units(uids_up_to(4097));
  units({4097});
  units({4097}, 1s);
  EXPECT_THAT(units({4097}, 1900ms).agents, SizeIs(2));
  const frames::Picture& picture = units({4097}, 100ms);
  ASSERT_THAT(picture.agents, SizeIs(1));
  EXPECT_THAT(picture.agents.at(1).token, ElementsAre(4097));

  units({4097, 5000});
  EXPECT_THAT(picture.agents.at(0).token, ElementsAre(5000));
  EXPECT_NEAR(picture.agents.at(0).transforms.location[0].x, 5000, 1.25);
}

TEST_P(Slots, AnEffectBatchThatOpensAgainNeverRepeatsAnIdentity) {
  open("idle_batch_s = 0");
  const frames::Picture& picture = projectiles({1});
  const frames::EffectIdentity first = picture.effects.at(0).identity[0];
  projectiles({});
  EXPECT_THAT(projectiles({}, 3s).effects, IsEmpty());
  EXPECT_NE(projectiles({2}).effects.at(0).identity[0], first);
}

TEST_P(Slots, APopupRidesInItsUnitsBatchOrElseKeepsTheFirstOneOpen) {
  open("idle_batch_s = 0");
  RenderView alone = view_of(0, {});
  add_hit(alone, 1, 5);
  const frames::Picture& picture = frame_of(alone);
  EXPECT_THAT(popups(picture), SizeIs(1));
  EXPECT_THAT(bursts(picture), SizeIs(1));

  RenderView crowd = view_of(0, uids_up_to(4097));
  add_hit(crowd, 4097, 6);
  frame_of(crowd);
  EXPECT_THAT(picture.agents.at(0).popup_values, IsEmpty());
  EXPECT_THAT(picture.agents.at(1).popup_values, SizeIs(1));
}

}  // namespace
}  // namespace phalanx::render::test
