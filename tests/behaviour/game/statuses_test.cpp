// What statuses change, how they stack, and what gives them.
#include "sim/sight/lookouts.h"
#include "tests/behaviour/game/game.h"

namespace phalanx::behaviour {
namespace {

// Red's footman, unit 1, can give himself the status.
sim::Scenario with_a_spell(const std::string& status, const std::string& others) {
  return battle_of("[statuses.spell]\n" + status +
                       "\n[abilities.spell]\nstatuses = 'spell'\ncooldown_s = 0.1\n" +
                       block_of("red", "footman", {}) + others,
                   {"types.footman.abilities='spell'"});
}

const std::string kFarDummy = block_of("blue", "dummy", {0, 20'000});

TEST(Statuses, ChangeSpeed) {
  for (const double factor : {0.0, 0.5, 1.0, 2.0}) {
    Stage stage(with_a_spell("speed = " + std::to_string(factor), kFarDummy));
    stage.give(kRed, cast_of(1, "spell"));
    stage.give(kRed, for_regiment(1, {.kind = sim::OrderKind::kMove, .to_subcm = at_cm(9000, 0)}));
    stage.run_to(60);
    const double before_cm = stage.position(1).x;
    stage.run_to(120);
    EXPECT_NEAR(stage.position(1).x - before_cm, 800 * factor, 10) << factor;
  }
}

TEST(Statuses, CombineAlikeInWhateverOrderTheyAreDeclared) {
  for (const std::string slow : {"a_slow", "z_slow"}) {
    const std::string slow_table = joined(
        {"\n[statuses.", slow, "]\nspeed = 0.25\n[abilities.slow]\nstatuses = '", slow, "'\n"});
    const std::string haste =
        "[statuses.haste]\nspeed = 3\nstacking = 'stack'\nmax_stacks = 2\n"
        "[abilities.haste]\nstatuses = 'haste'\ncooldown_s = 0.03\n";
    Stage stage(battle_of(joined({slow == "a_slow" ? slow_table + haste : haste + slow_table,
                                  block_of("red", "footman", {}), kFarDummy}),
                          {"types.footman.abilities=['slow', 'haste']"}));
    for (const char* ability : {"haste", "slow", "haste"}) stage.give(kRed, cast_of(1, ability));
    stage.give(kRed, for_regiment(1, {.kind = sim::OrderKind::kMove, .to_subcm = at_cm(9000, 0)}));
    stage.run_to(60);
    const double before_cm = stage.position(1).x;
    stage.run_to(90);
    EXPECT_NEAR(stage.position(1).x - before_cm, 400 * 3 * 3 * 0.25, 10) << slow;
  }
}

TEST(Statuses, ChangeDamageRateAndRange) {
  const auto damage_in_10_s = [](const std::string& status, double away_cm) {
    Stage stage(with_a_spell(status, block_of("blue", "dummy", {away_cm, 0})));
    stage.give(kRed, for_regiment(1, {.kind = sim::OrderKind::kHold}));
    stage.give(kRed, cast_of(1, "spell"));
    stage.run_to(60);
    const double before = stage.health(2);
    stage.run_to(360);
    return before - stage.health(2);
  };
  EXPECT_EQ(damage_in_10_s("", 100), 200);
  EXPECT_EQ(damage_in_10_s("damage = 1.5", 100), 300);
  EXPECT_EQ(damage_in_10_s("attack_rate = 2", 100), 400);
  EXPECT_EQ(damage_in_10_s("attack_rate = 0", 100), 0);
  EXPECT_EQ(damage_in_10_s("", 400), 0);
  EXPECT_EQ(damage_in_10_s("range = 10", 400), 200);
}

TEST(Statuses, ThatLengthenARangeShowThePlayerWhatIsStruck) {
  Stage stage(with_a_spell("range = 100", block_of("blue", "dummy", {3500, 0})));
  const auto red_sees_the_dummy = [&] {
    const sim::Units& units = stage.units();
    const auto sight = stage.world().sight();
    return sim::Lookouts(stage.world().scenario(), *sight, sim::AllianceId{0},
                         {units.type.values(), units.team.values(), units.position.x.values(),
                          units.position.y.values(), units.target.values()})
        .see_unit(sim::Uid{2}, units.type_of(sim::Slot{1}), units.position[sim::Slot{1}]);
  };
  EXPECT_FALSE(red_sees_the_dummy());
  stage.give(kRed, cast_of(1, "spell"));
  stage.run_to(60);
  ASSERT_LT(stage.health(2), kDummyHealth);
  EXPECT_TRUE(red_sees_the_dummy());
}

TEST(Statuses, ChangeTheDamageTaken) {
  Stage stage(with_a_spell("damage_taken = 0.25", block_of("blue", "sniper", {2500, 0})));
  stage.give(kRed, cast_of(1, "spell"));
  EXPECT_EQ(events_until(stage, 120, sim::EventKind::kHit).at(0).amount_milli, 2000);
}

TEST(Statuses, HarmOverTimeUntilTheyEndOrKill) {
  Stage brief(with_a_spell("health_per_s = -30\nduration_s = 2", kFarDummy));
  brief.give(kRed, cast_of(1, "spell"));
  brief.run_to(200);
  EXPECT_EQ(brief.health(1), 40);
  EXPECT_EQ(stacks_of(brief, 1, "spell"), 0);

  Stage lasting(with_a_spell("health_per_s = -30", kFarDummy));
  lasting.give(kRed, cast_of(1, "spell"));
  EXPECT_EQ(events_until(lasting, 200, sim::EventKind::kDeath).size(), 1U);
}

TEST(Statuses, FollowTheirRuleOfStacking) {
  struct Case {
    const char* keys;
    int stacks;
    int end_tick;
  };
  // Three casts, at ticks 1, 11 and 21, of a status of 60 ticks.
  for (const Case& expected : {Case{"stacking = 'refresh'", 1, 81},
                               {"stacking = 'extend'", 1, 181},
                               {"stacking = 'keep'", 1, 61},
                               {"max_stacks = 2", 2, 81}}) {
    Stage stage(with_a_spell(std::string("duration_s = 2\n") + expected.keys, kFarDummy));
    for (const int tick : {0, 10, 20}) {
      stage.run_to(tick);
      stage.give(kRed, cast_of(1, "spell"));
    }
    const sim::StatusState state = stage.world().game().status(slot_of(stage, 1), {});
    EXPECT_EQ(state.stacks, expected.stacks) << expected.keys;
    EXPECT_EQ(raw(state.end_tick), expected.end_tick) << expected.keys;
    expect_a_restored_world_to_agree(stage, 200);
    EXPECT_EQ(stacks_of(stage, 1, "spell"), 0) << expected.keys;
  }
}

TEST(Statuses, ComeFromAWeaponsHitButOnlyToTheirTypes) {
  for (const std::string type : {"dummy", "runner"}) {
    Stage stage(battle_of("[statuses.poisoned]\ntypes = 'dummy'\n" + block_of("red", "sniper", {}) +
                              block_of("blue", type, {1000, 0}),
                          {"types.sniper.weapon.statuses='poisoned'"}));
    ASSERT_FALSE(events_until(stage, 90, sim::EventKind::kHit).empty());
    EXPECT_EQ(stacks_of(stage, 2, "poisoned"), type == "dummy" ? 1 : 0);
  }
}

TEST(Statuses, ComeFromAnAuraWhileItsBearerIsNear) {
  Stage stage(battle_of("[statuses.led]\n[statuses.cowed]\n" + block_of("red", "runner", {}) +
                            block_of("red", "dummy", {900, 0}) +
                            block_of("red", "dummy", {1100, 0}) +
                            block_of("blue", "dummy", {0, 500}),
                        {"types.runner.auras.led.radius_cm=1000",
                         "types.runner.auras.cowed={radius_cm=1000, affects='enemies'}"}));
  stage.run_to(15);
  stage.run_to(90, [&] { ASSERT_EQ(stacks_of(stage, 2, "led"), 1); });
  EXPECT_EQ(stacks_of(stage, 2, "cowed"), 0);
  EXPECT_EQ(stacks_of(stage, 3, "led"), 0);
  EXPECT_EQ(stacks_of(stage, 4, "led"), 0);
  EXPECT_EQ(stacks_of(stage, 4, "cowed"), 1);
  stage.give(kRed, for_regiment(1, {.kind = sim::OrderKind::kMove, .to_subcm = at_cm(-3000, 0)}));
  stage.run_to(180);
  EXPECT_EQ(stacks_of(stage, 2, "led"), 0);
}

TEST(Statuses, ComeFromTheGroundWhileAUnitIsOnIt) {
  Stage stage(
      battle_of("[statuses.scorched]\nhealth_per_s = -3\n"
                "[[terrain]]\nat_cm = [2000, 0]\nsize_cm = [2000, 2000]\nstatus = 'scorched'\n" +
                block_of("red", "runner", {}, 1, 1, order_to("move", {5000, 0})) + kFarDummy));
  stage.run_to(60);
  EXPECT_EQ(stage.health(1), 100);
  stage.run_to(400);
  // It takes five seconds to cross.
  EXPECT_NEAR(stage.health(1), 84, 2);
  EXPECT_EQ(stacks_of(stage, 1, "scorched"), 0);
}

}  // namespace
}  // namespace phalanx::behaviour
