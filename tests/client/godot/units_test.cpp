#include "client/godot/instances/units.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "tests/client/godot/layers.h"

namespace phalanx::godot {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kSnapCm = 500;
constexpr std::size_t kNear = Units::kFirstTypeLayer;

struct Agent {
  std::int32_t token = 0;
  float x_cm = 0, y_cm = 0, z_cm = 0, yaw_rad = 0;
  std::uint16_t type = 0;
  std::uint8_t lod = 0;
  std::uint32_t team = 0;
  Units::Clip pose = Units::Clip::kIdle;
  float health = 1;
  bool interpolates = true;
};

// Every clip has 30 frames at 30 a second, and only the body's loops.
struct Agents {
  explicit Agents(const std::vector<Agent>& agents) {
    constexpr std::uint32_t kFrames = 29U << 16U, kFpsX16 = 30 * 16;
    for (const Agent& a : agents) {
      const bool is_dead = a.pose == Units::Clip::kDeath;
      token.push_back(a.token);
      hidden.push_back(a.token == 0 ? 1 : 0);
      lod.push_back(a.lod);
      style.push_back(a.type);
      location.push_back({a.x_cm, a.y_cm, a.z_cm});
      orientation.push_back({0, 0, std::sin(a.yaw_rad / 2), std::cos(a.yaw_rad / 2)});
      scale.push_back({1, 1, 1});
      interpolation.push_back({15, 0.1F, kSnapCm, a.interpolates ? 1.0F : 0.0F});
      health_bar.push_back({a.health < 1 ? 1.0F : 0.0F, a.health, a.health});
      parameters.push_back({0, 0, 0, static_cast<std::uint32_t>(a.pose) | a.team << 8U});
      animation_a.push_back({kFrames, kFrames, 0, kFpsX16 | kFpsX16 << 16U});
      animation_b.push_back({is_dead ? 0 : 1U << 16U, 0, 0, 0});
    }
  }

  phalanx_agent_batch batch() const {
    return {.slot_count = static_cast<std::uint32_t>(token.size()),
            .transforms = {.location = location[0].data(),
                           .orientation = orientation[0].data(),
                           .scale = scale[0].data(),
                           .interpolation = interpolation[0].data()},
            .token = token.data(),
            .hidden = hidden.data(),
            .health_bar = health_bar[0].data(),
            .lod = lod.data(),
            .style = style.data(),
            .dynamic_parameters = parameters[0].data(),
            .animation_a = animation_a[0].data(),
            .animation_b = animation_b[0].data()};
  }

  std::vector<std::int32_t> token;
  std::vector<std::uint8_t> hidden, lod;
  std::vector<std::uint16_t> style;
  std::vector<std::array<float, 3>> location, scale, health_bar;
  std::vector<std::array<float, 4>> orientation, interpolation;
  std::vector<std::array<std::uint32_t, 4>> parameters, animation_a, animation_b;
};

class GodotUnits : public testing::Test {
 protected:
  Layers fill(std::uint32_t tick, const std::vector<Agent>& agents, std::size_t room = 8) {
    const Agents arrays(agents);
    const std::array batches{arrays.batch()};
    Layers layers(units.layer_count(), room);
    std::vector<std::int32_t> counts(units.layer_count());
    units.count(batches, counts);
    units.fill(tick, batches, layers.all);
    for (std::size_t i = 0; i < counts.size(); ++i) EXPECT_LE(layers.all[i].count, counts[i]);
    return layers;
  }

  Details details_of(std::uint32_t tick, const Agent& agent) {
    return fill(tick, {agent}).details[kNear][0];
  }

  Units units{{{0.4F, 1.8F}, {1, 2.6F}}, 30};
};

TEST_F(GodotUnits, AUnitThatFacesNorthFacesMinusZInMetres) {
  const Layers layers =
      fill(0, {{.token = 1, .x_cm = 100, .y_cm = 200, .z_cm = 300, .yaw_rad = kPi / 2}});
  EXPECT_THAT(layers.placements[kNear][0],
              Pointwise(FloatNear(1e-5F), Placement{0, 0, 1, 1, 0, 1, 0, 3, -1, 0, 0, -2}));
}

TEST_F(GodotUnits, EachTypeAndLodHasItsLayerAndHiddenSlotsHaveNone) {
  const Layers layers = fill(0, {{.token = 1},
                                 {},
                                 {.token = 2, .lod = 1},
                                 {.token = 3, .lod = 1},
                                 {.token = 4, .type = 1, .lod = 7}});
  std::vector<std::size_t> counts;
  counts.reserve(layers.all.size());
  for (const Layer& layer : layers.all) counts.push_back(layer.count);
  EXPECT_THAT(counts, ElementsAre(0, 0, 1, 2, 0, 0, 0, 0, 0, 1));
}

TEST_F(GodotUnits, WhatDoesNotFitIsLeftOut) {
  EXPECT_EQ(fill(0, {{.token = 1}, {.token = 2}}, 1).all[kNear].count, 1);
}

TEST_F(GodotUnits, MotionIsSpreadOverTheTicksBetweenFramesAndSurvivesARefill) {
  details_of(10, {.token = 1});
  for (int fills = 0; fills < 2; ++fills) {
    const Details details = details_of(12, {.token = 1, .x_cm = 20, .y_cm = 40});
    EXPECT_NEAR(details.motion_per_tick.x, 0.1, 1e-6);
    EXPECT_NEAR(details.motion_per_tick.z, -0.2, 1e-6);
  }
}

TEST_F(GodotUnits, ATurnTakesTheShortWay) {
  details_of(0, {.token = 1, .yaw_rad = kPi - 0.05F});
  EXPECT_NEAR(details_of(1, {.token = 1, .yaw_rad = 0.05F - kPi}).turn_rad_per_tick, 0.1, 1e-3);
}

TEST_F(GodotUnits, AReusedSlotSnapsOnceAndThenGlides) {
  constexpr std::int32_t kReused = std::numeric_limits<std::int32_t>::min();
  details_of(0, {.token = 1});
  EXPECT_EQ(details_of(1, {.token = 2, .x_cm = 10}).motion_per_tick.x, 0);
  const Agent returned{.token = 2 | kReused, .x_cm = 20, .interpolates = false};
  EXPECT_EQ(details_of(2, returned).motion_per_tick.x, 0);
  EXPECT_NEAR(details_of(3, {.token = 2, .x_cm = 30}).motion_per_tick.x, 0.1, 1e-6);
}

TEST_F(GodotUnits, ALongJumpAndAStepBackInTimeSnap) {
  details_of(5, {.token = 1});
  EXPECT_EQ(details_of(6, {.token = 1, .x_cm = kSnapCm + 1}).motion_per_tick.x, 0);
  EXPECT_EQ(details_of(2, {.token = 1, .x_cm = kSnapCm}).motion_per_tick.x, 0);
}

TEST_F(GodotUnits, AClipStartsWhenThePoseChanges) {
  details_of(0, {.token = 1});
  const Agent striking{.token = 1, .team = 3, .pose = Units::Clip::kWindup};
  EXPECT_EQ(details_of(100, striking).phase, 0);
  const Details later = details_of(115, striking);
  EXPECT_NEAR(later.phase, 0.5, 1e-5);
  EXPECT_EQ(later.code, 2 + (3U << Units::kTeamShift));
}

TEST_F(GodotUnits, ACorpseThatComesIntoViewHasFallenAlready) {
  EXPECT_GE(details_of(100, {.token = 1, .pose = Units::Clip::kDeath}).phase, 1);
}

TEST_F(GodotUnits, OnlyHurtUnitsNearbyHaveBars) {
  const Layers layers = fill(
      0, {{.token = 1}, {.token = 2, .health = 0.25F}, {.token = 3, .lod = 1, .health = 0.5F}});
  ASSERT_EQ(layers.all[Units::kBarLayer].count, 1);
  EXPECT_EQ(layers.details[Units::kBarLayer][0].value, 0.25F);
}

TEST_F(GodotUnits, OnlySelectedLivingUnitsHaveRings) {
  units.select(std::array{3, 2});
  const Layers layers =
      fill(0, {{.token = 1}, {.token = 2, .x_cm = 700}, {.token = 3, .pose = Units::Clip::kDeath}});
  ASSERT_EQ(layers.all[Units::kRingLayer].count, 1);
  EXPECT_FLOAT_EQ(layers.placements[Units::kRingLayer][0][3], 7);
}

TEST_F(GodotUnits, PickingFindsTheLivingOnly) {
  fill(0, {{.token = 1, .x_cm = 900},
           {.token = 2, .x_cm = 600, .team = 1},
           {.token = 3, .x_cm = 300, .pose = Units::Clip::kDeath}});
  EXPECT_EQ(units.first_on_ray({0, 1, 0}, {1, 0, 0}).value().uid, 2);
  EXPECT_FALSE(units.first_on_ray({0, 1, 0}, {-1, 0, 0}));
  EXPECT_FALSE(units.first_on_ray({0, 1, 1}, {1, 0, 0}));
  EXPECT_FALSE(units.find(3));
  EXPECT_THAT(units.inside(std::array{Plane{{1, 0, 0}, 7}}, PHALANX_NO_TEAM), ElementsAre(2));
  EXPECT_THAT(units.inside({}, 0), ElementsAre(1));
}

}  // namespace
}  // namespace phalanx::godot
