#include "client/godot/instances/effects.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/client/godot/layers.h"

namespace phalanx::godot {
namespace {

constexpr std::array<float, 4> kUnturned{0, 0, 0, 1};
constexpr std::array<float, 3> kOneMetre{100, 100, 100};
constexpr std::uint16_t kFirstStyle = 0;
constexpr std::uint8_t kShown = 0;

// One style of effect, which lasts 30 ticks, and one of popup.
class GodotEffects : public testing::Test {
 protected:
  Layers fill(std::uint32_t tick, std::span<const phalanx_effect_batch> batches = {}) {
    Layers layers(effects.layer_count(), Effects::kMaxPlaying + 1);
    effects.fill(tick, batches, layers.all);
    return layers;
  }

  void burst(std::uint32_t tick, std::uint32_t count = 1) {
    const std::array batches{phalanx_effect_batch{
        .burst_count = count, .burst_transforms = where, .burst_style = &kFirstStyle}};
    effects.start(tick, {}, batches, {}, 0);
  }

  Details follow(std::uint32_t tick, std::uint32_t counter, float x_cm) {
    location_cm[0] = x_cm;
    const std::array identity{0U, counter};
    const std::array batches{phalanx_effect_batch{.slot_count = 1,
                                                  .transforms = where,
                                                  .identity = identity.data(),
                                                  .hidden = &kShown,
                                                  .style = &kFirstStyle}};
    return fill(tick, batches).details[0][0];
  }

  Effects effects{std::array{1.0F}, 1, 30};
  std::array<float, 3> location_cm{};
  phalanx_transforms where{
      .location = location_cm.data(), .orientation = kUnturned.data(), .scale = kOneMetre.data()};
};

TEST_F(GodotEffects, ABurstPlaysForItsDuration) {
  burst(10);
  burst(25, 0);
  EXPECT_FLOAT_EQ(fill(25).details[0][0].phase, 0.5F);
  burst(42, 0);
  EXPECT_EQ(fill(42).all[0].count, 0);
}

TEST_F(GodotEffects, TheOldestBurstsMakeWay) {
  burst(0);
  for (std::size_t i = 0; i < Effects::kMaxPlaying; ++i) burst(3);
  const Layers layers = fill(3);
  EXPECT_EQ(layers.all[0].count, Effects::kMaxPlaying);
  EXPECT_EQ(layers.details[0][0].phase, 0);
}

TEST_F(GodotEffects, AnAttachedEffectGlidesUntilItsSlotIsReused) {
  const Details first = follow(1, 7, 0), second = follow(2, 7, 100), other = follow(3, 8, 200);
  EXPECT_EQ(second.code, first.code);
  EXPECT_FLOAT_EQ(second.motion_per_tick.x, 1);
  EXPECT_NE(other.code, first.code);
  EXPECT_EQ(other.motion_per_tick.x, 0);
}

TEST_F(GodotEffects, OnlyPopupsNearTheCameraPlay) {
  const std::array<float, 4> values{17, 0, 1, 0};
  const std::array agents{phalanx_agent_batch{
      .popup_count = 1, .popup_transforms = where, .popup_values = values.data()}};
  effects.start(0, agents, {}, {11, 0, 0}, 10);
  effects.start(0, agents, {}, {9, 0, 0}, 10);
  const Layers layers = fill(0);
  ASSERT_EQ(layers.all[1].count, 1);
  EXPECT_EQ(layers.details[1][0].value, 17);
}

TEST(GodotScenes, StayWithTheirEffectsAndGoToTheNewestBehindAnyNumberOfOldOnes) {
  std::vector<Details> instances(1000);
  for (std::size_t row = 0; row < instances.size(); ++row) {
    instances[row] = {.phase = row < 997 ? 0.9F : 0, .code = static_cast<float>(row + 1)};
  }
  EXPECT_THAT(rows_with_scenes(instances, std::array{6}, 2), testing::ElementsAre(999, 998, 5));
  EXPECT_THAT(rows_with_scenes(instances, {}, 9), testing::ElementsAre(999, 998, 997));
}

}  // namespace
}  // namespace phalanx::godot
