#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "tests/server/render/support/theatre.h"

namespace phalanx::render::test {
namespace {

using frames::Encoding;
using frames::HudEventKind;
using testing::ElementsAre;
using testing::IsSupersetOf;

// Unit 1 kills unit 2 with its third blow.
constexpr const char* kDuel = R"(
  [types.hero]
  radius_cm = 40
  weapon = { damage = 40, range_cm = 60, cooldown_s = 1, windup_s = 0.3 }
  [types.dummy]
  radius_cm = 40
  corpse_s = 1
  [[regiments]]
  team = "red"
  type = "hero"
  at_cm = [0, 0]
  [[regiments]]
  team = "blue"
  type = "dummy"
  at_cm = [100, 0]
  [presentation.teams.blue]
  colour = "#102030"
  [presentation.types.hero.clips]
  idle = { frames = [1, 2], fps = 10 }
  windup = { frames = [300, 65535], fps = 4095.9375, loop = true }
  [presentation.types.dummy]
  height_cm = 150
  clips.hit = { frames = [7, 9], fps = 24 }
)";

class Duel : public testing::Test {
 protected:
  const frames::Picture& step(int ticks = 1) {
    for (; ticks > 0; --ticks) {
      battle_.step();
      EXPECT_TRUE(battle_.poll(*watcher_));
    }
    return watcher_->picture();
  }
  const frames::AgentBatch& step_to_blow() {
    for (int tick = 0; tick < 60 && popups(step()).empty();) ++tick;
    return watcher_->picture().agents.at(0);
  }

 private:
  Battle battle_{kDuel};
  Watcher* watcher_ = &battle_.add_watcher(everything(Encoding::kPlain));
};

TEST_F(Duel, AWindUpPlaysOnTrackOneOverTheIdleClip) {
  const frames::AgentBatch& batch = step().agents.at(0);
  for (int tick = 0; tick < 20 && batch.animation_a[0][1] == 0; ++tick) step();
  EXPECT_EQ(frames::pose_of(batch.dynamic_parameters[0].status), frames::Pose::kWindingUp);
  EXPECT_THAT(batch.animation_a[0], ElementsAre(0x0002'0001U, 0xffff'012cU, 0U, 0xffff'00a0U));
  EXPECT_THAT(batch.animation_b[0], ElementsAre(0x0003'0000U, 0U, 0U, 0U));
}

TEST_F(Duel, ABlowPopsUpItsDamageFlashesAndEasesTheHealthBar) {
  EXPECT_EQ(step().agents.at(0).health_bar[1].opacity, 0);
  const frames::AgentBatch& batch = step_to_blow();
  ASSERT_EQ(batch.popup_values.size(), 1U);
  EXPECT_FLOAT_EQ(batch.popup_values[0].value, 40);
  EXPECT_EQ(batch.popup_values[0].offset_cm, 150);
  EXPECT_EQ(batch.popup_transforms.location[0], (frames::Vec3{100, 0, 0}));
  EXPECT_EQ(batch.dynamic_parameters[1].hit_flash, 255U);
  EXPECT_EQ(batch.dynamic_parameters[1].team_colour, 0xff302010U);
  EXPECT_EQ(batch.animation_a[1][2], 0x0009'0007U);
  EXPECT_EQ(batch.animation_b[1][0] & 0xffffU, 24U * 16);
  EXPECT_EQ(batch.health_bar[1].opacity, 1);
  EXPECT_NEAR(batch.health_bar[1].current_ratio, 1, 0.001);
  EXPECT_NEAR(batch.health_bar[1].target_ratio, 0.6, 0.001);

  step(6);
  EXPECT_NEAR(batch.health_bar[1].current_ratio, 0.8, 0.001);
  EXPECT_EQ(batch.dynamic_parameters[1].hit_flash, 0U);
  step(6);
  EXPECT_NEAR(batch.health_bar[1].current_ratio, 0.6, 0.001);
}

TEST_F(Duel, ACorpseKeepsItsSlotAndFadesUntilItDespawns) {
  step_to_blow();
  step_to_blow();
  const frames::AgentBatch& batch = step_to_blow();
  EXPECT_THAT(batch.token, ElementsAre(1, 2));
  EXPECT_EQ(frames::pose_of(batch.dynamic_parameters[1].status), frames::Pose::kDead);
  EXPECT_EQ(batch.health_bar[1].opacity, 0);
  step(15);
  EXPECT_EQ(batch.dynamic_parameters[1].death_fade, 127U);
  step(16);
  EXPECT_THAT(batch.token, ElementsAre(1, 0));
}

TEST(Carnival, ShowsEveryKindOfEffectWhereItsCauseIs) {
  Battle battle(carnival_scenario());
  Watcher& watcher = battle.add_watcher(everything(Encoding::kPlain));
  const sim::State& state = battle.world.state();
  std::set<std::string> names;
  float highest_arrow_cm = 0;
  for (int tick = 0; tick < 300; ++tick) {
    battle.step();
    ASSERT_TRUE(battle.poll(watcher));
    const frames::Picture& picture = watcher.picture();
    for (const ShownEffect& effect : attached_effects(picture)) names.insert(effect.name);
    for (const ShownEffect& burst : bursts(picture)) names.insert(burst.name);
    for (const ShownEffect& arrow : attached_effects(picture, "arrow")) {
      highest_arrow_cm = std::max(highest_arrow_cm, arrow.location.z);
    }
    for (const ShownEffect& beam : bursts(picture, "beam")) EXPECT_GT(beam.scale.x, 700);

    const auto burning = [&](std::int32_t end_tick) { return end_tick > raw(state.tick()); };
    ASSERT_EQ(attached_effects(picture, "fire").size(),
              std::ranges::count_if(state.units.burn_end_tick.values(), burning));
    ASSERT_EQ(attached_effects(picture, "trail").size(), state.projectiles.size());
    ASSERT_LT(worst_error_cm(picture, battle.world), 0.001);
  }
  EXPECT_THAT(names, IsSupersetOf({"arrow", "trail", "fire", "frost", "halo", "beam", "sparks",
                                   "dust", "death", "spawn"}));
  EXPECT_GT(highest_arrow_cm, 200);
}

TEST(Carnival, VelocityAndSpinAreWhatTheUnitsDo) {
  Battle battle(carnival_scenario());
  Watcher& watcher = battle.add_watcher(everything(Encoding::kPlain));
  const sim::Order about_turn{.kind = sim::OrderKind::kMove,
                              .units = {.kind = sim::SelectionKind::kUids, .uids = {sim::Uid{5}}},
                              .to_subcm = {sim::bounds::cm(-900), sim::bounds::cm(-5000)}};
  ASSERT_TRUE(battle.poll(watcher));
  const frames::Transforms& shown = watcher.picture().agents.at(0).transforms;
  double turned_rad = 0;
  for (int tick = 0; tick < 30; ++tick) {
    const frames::Vec3 before = shown.location[4];
    battle.step(tick == 0 ? std::vector<sim::TeamOrder>{{sim::TeamId{0}, about_turn}}
                          : std::vector<sim::TeamOrder>{});
    ASSERT_TRUE(battle.poll(watcher));
    EXPECT_NEAR(shown.velocity[4].y, (shown.location[4].y - before.y) * 30, 30);
    turned_rad += shown.angular_velocity[4].z / 30;
  }
  EXPECT_NEAR(shown.velocity[4].y, -400, 5);
  EXPECT_NEAR(shown.orientation[4].z, -std::sqrt(0.5), 0.02);
  EXPECT_NEAR(turned_rad, -std::numbers::pi / 2, 0.1);
}

void expect_alike(const frames::AgentBatch& plain, const frames::AgentBatch& packed) {
  ASSERT_EQ(packed.token, plain.token);
  EXPECT_EQ(packed.style, plain.style);
  EXPECT_EQ(packed.animation_a, plain.animation_a);
  EXPECT_EQ(packed.animation_b, plain.animation_b);
  EXPECT_EQ(packed.transforms.relative_rotation, plain.transforms.relative_rotation);
  for (std::size_t slot = 0; slot < plain.slot_count; ++slot) {
    if (plain.hidden[slot] != 0) continue;
    const frames::Quat a = plain.transforms.orientation[slot];
    const frames::Quat b = packed.transforms.orientation[slot];
    EXPECT_GT(std::abs(a.z * b.z + a.w * b.w), 0.9999);
    EXPECT_NEAR(packed.transforms.velocity[slot].x, plain.transforms.velocity[slot].x, 20.01);
    EXPECT_NEAR(packed.transforms.angular_velocity[slot].z,
                plain.transforms.angular_velocity[slot].z, 0.251);
    EXPECT_NEAR(packed.health_bar[slot].current_ratio, plain.health_bar[slot].current_ratio, 0.004);
    EXPECT_EQ(packed.dynamic_parameters[slot].status, plain.dynamic_parameters[slot].status);
  }
}

void expect_alike(const std::vector<ShownEffect>& plain, const std::vector<ShownEffect>& packed) {
  ASSERT_EQ(packed.size(), plain.size());
  for (std::size_t i = 0; i < plain.size(); ++i) {
    EXPECT_EQ(packed[i].name, plain[i].name);
    EXPECT_NEAR(packed[i].location.x, plain[i].location.x, 4);
    EXPECT_NEAR(packed[i].location.z, plain[i].location.z, 4);
    EXPECT_NEAR(packed[i].scale.x, plain[i].scale.x, 1.26);
  }
}

TEST(Carnival, PackedExpandsToThePlainArraysWithinItsSteps) {
  Battle battle(carnival_scenario());
  Watcher& plain = battle.add_watcher(everything(Encoding::kPlain));
  Watcher& packed = battle.add_watcher(everything(Encoding::kPacked));
  for (int tick = 0; tick < 300; ++tick) {
    battle.step();
    if (tick % 3 == 1) continue;
    ASSERT_TRUE(battle.poll(plain) && battle.poll(packed));
    expect_alike(plain.picture().agents.at(0), packed.picture().agents.at(0));
    expect_alike(attached_effects(plain.picture()), attached_effects(packed.picture()));
    expect_alike(bursts(plain.picture()), bursts(packed.picture()));
  }
  EXPECT_EQ(packed.picture().setup, plain.picture().setup);
}

TEST(Carnival, TheHudTellsASideOfItsOwnRegimentsOrdersAndLosses) {
  Battle battle(carnival_scenario());
  Watcher& blue = battle.add_watcher({.rate_hz = 3}, sim::TeamId{1});
  ASSERT_TRUE(battle.poll(blue));
  const frames::Hud& hud = blue.picture().hud;
  ASSERT_EQ(hud.regiments.size(), 1U);
  EXPECT_EQ(hud.regiments[0].first_uid, 7);
  EXPECT_EQ(hud.regiments[0].alive, 2U);
  EXPECT_NEAR(hud.regiments[0].x_cm, 500, 10);
  EXPECT_EQ(hud.orders.at(0).task, frames::Task::kAttackMove);
  EXPECT_EQ(hud.orders.at(0).x_cm, -900);

  std::map<HudEventKind, std::uint32_t> totals;
  for (int tick = 1; tick <= 400; ++tick) {
    battle.step();
    if (tick == 400) battle.stage.finish();
    if (!battle.poll(blue)) continue;
    for (const frames::HudEvent& event : hud.events) {
      EXPECT_EQ(event.team, 1);
      totals[event.kind] += std::max(event.count, 1U);
    }
  }
  const auto alive = std::ranges::count(battle.world.state().units.team.values(), 1);
  ASSERT_EQ(hud.teams.size(), 1U);
  EXPECT_EQ(hud.teams[0].alive, alive);
  EXPECT_EQ(totals[HudEventKind::kReinforced], 12U);
  EXPECT_EQ(totals[HudEventKind::kLosses], 14 - alive);
  EXPECT_EQ(totals[HudEventKind::kObstacleLost], 1U);
  EXPECT_GT(totals[HudEventKind::kUnderAttack], 0U);
  EXPECT_GT(totals[HudEventKind::kRegimentDestroyed], 0U);
}

TEST(Carnival, TheHudListsQueuedOrdersAfterThePresentOne) {
  Battle battle(carnival_scenario());
  Watcher& red = battle.add_watcher({}, sim::TeamId{0});
  const sim::Order patrol{
      .kind = sim::OrderKind::kPatrol,
      .units = {.kind = sim::SelectionKind::kRegiment, .regiment = sim::RegimentId{1}},
      .queued = true,
      .to_subcm = {sim::bounds::cm(50), sim::bounds::cm(-700)}};
  battle.step({{sim::TeamId{0}, patrol}});
  ASSERT_TRUE(battle.poll(red));
  const std::vector<frames::HudOrder>& orders = red.picture().hud.orders;
  ASSERT_EQ(orders.size(), 3U);
  EXPECT_EQ(orders[1].regiment, 1);
  EXPECT_EQ(orders[1].task, frames::Task::kPatrol);
  EXPECT_EQ(orders[1].y_cm, -700);
  EXPECT_EQ(orders[2].regiment, 2);
}

}  // namespace
}  // namespace phalanx::render::test
