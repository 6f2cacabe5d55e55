// Casting by order and by habit.
#include "tests/behaviour/game/game.h"

namespace phalanx::behaviour {
namespace {

const std::string kWizardry = R"(
[resources.mana]
start = 50
[abilities]
blast = { target = "point", range_cm = 1000, cooldown_s = 5, damage = 30, area = "radial", area_radius_cm = 300, price.mana = 20 }
smite = { target = "unit", range_cm = 1000, damage = 10 }
mend = { target = "unit", range_cm = 1000, heal = 25 }
raise = { target = "point", range_cm = 1000, summon = "runner", summon_count = 5 }
[types.wizard]
radius_cm = 40
abilities = ["blast", "smite", "mend", "raise"]
)";

// Red's wizard is unit 1 and his friend 2. Blue's are 3, 4 and, further off, 5.
sim::Scenario wizards_battle(const std::vector<std::string>& overrides = {}) {
  return battle_of(kWizardry + block_of("red", "wizard", {}) + block_of("red", "dummy", {0, 500}) +
                       block_of("blue", "dummy", {900, 0}, 1, 2) +
                       block_of("blue", "dummy", {4000, 0}),
                   overrides);
}

TEST(Abilities, ABlastHarmsItsAreaAtAPriceAndThenCoolsDown) {
  Stage stage(wizards_battle());
  EXPECT_EQ(refusal_of(stage, kRed, cast_of(1, "blast", {900, 0})), "");
  EXPECT_EQ(stage.health(3, 4), 2 * kDummyHealth - 60);
  EXPECT_EQ(stage.health(5), kDummyHealth);
  EXPECT_EQ(stock_of(stage, kRed), 30);
  EXPECT_EQ(refusal_of(stage, kRed, cast_of(1, "blast", {900, 0})), "blast is ready again in 5 s");
  expect_a_restored_world_to_agree(stage, 150);
  EXPECT_EQ(refusal_of(stage, kRed, cast_of(1, "blast", {900, 0})), "");
  stage.run_to(400);
  EXPECT_EQ(refusal_of(stage, kRed, cast_of(1, "blast", {900, 0})),
            "it costs 20 mana, and this team has 10");
}

TEST(Abilities, ACasterWalksIntoRangeAndStopsThere) {
  in_each(kAllPlacings, wizards_battle(), [](Stage& stage) {
    stage.give(kRed, cast_of(1, "smite", {}, 5));
    expect_a_restored_world_to_agree(stage, 30);
    stage.run_to(400);
    EXPECT_EQ(stage.health(5), kDummyHealth - 10);
    EXPECT_NEAR(distance(stage.position(1), stage.position(5)), 1000, 150);
  });
}

TEST(Abilities, ALaterOrderCallsOffTheCast) {
  Stage stage(wizards_battle());
  stage.give(kRed, cast_of(1, "blast", {4000, 0}));
  stage.give(kRed, for_regiment(1, {.kind = sim::OrderKind::kMove, .to_subcm = at_cm(3500, 0)}));
  EXPECT_TRUE(events_until(stage, 400, sim::EventKind::kCast).empty());
  EXPECT_EQ(stock_of(stage, kRed), 50);
}

TEST(Abilities, ACasterWhoseCastIsCalledOffOrReplacedWalksNoFurther) {
  for (const sim::Order& next :
       {cast_of(1, "mend", {}, 2), for_regiment(1, {.kind = sim::OrderKind::kSetFormation})}) {
    Stage stage(wizards_battle());
    stage.give(kRed, cast_of(1, "blast", {4000, 0}));
    stage.run_to(30);
    EXPECT_EQ(refusal_of(stage, kRed, next), "");
    stage.run_to(400);
    EXPECT_NEAR(stage.position(1).x, 400, 200);
  }
}

TEST(Abilities, AWrongCasterOrTargetIsRefusedWithItsReason) {
  Stage stage(wizards_battle());
  EXPECT_EQ(refusal_of(stage, kRed, cast_of(2, "smite", {}, 3)), "none of these units has smite");
  EXPECT_EQ(refusal_of(stage, kRed, cast_of(1, "smite", {}, 2)), "smite is cast on enemies");
  EXPECT_EQ(refusal_of(stage, kRed, cast_of(1, "mend", {}, 3)), "mend is cast on friends");
  EXPECT_THAT(refusal_of(stage, kRed, cast_of(1, "smote", {}, 3)), HasSubstr("abilities"));
  EXPECT_EQ(stage.health(2, 5), 4 * kDummyHealth);
}

TEST(Abilities, ACastThatFailsOnTheWaySaysWhyThen) {
  Stage stage(wizards_battle());
  stage.give(kRed, cast_of(1, "smite", {}, 5));
  stage.give(kBlue, {.kind = sim::OrderKind::kSurrender});
  std::vector<sim::Refusal> told;
  stage.run_to(5, [&] {
    for (const sim::Refusal& refusal : stage.world().game().refusals()) told.push_back(refusal);
  });
  ASSERT_EQ(told.size(), 1U);
  EXPECT_EQ(told[0].reason, "its target is gone");
  EXPECT_EQ(told[0].order_index, std::nullopt);
}

TEST(Abilities, ASummonedSquadStandsAtThePointForTheCastersTeam) {
  Stage stage(wizards_battle());
  stage.give(kRed, cast_of(1, "raise", {-800, 0}));
  stage.run_to(10);
  ASSERT_EQ(count_of(stage, "runner"), 5);
  EXPECT_LT(distance(middle_of(stage.positions(6, 10)), {-800, 0}), 100);
  EXPECT_EQ(stage.units().team_of(slot_of(stage, 6)), sim::TeamId{kRed});
}

TEST(Abilities, AnAutomaticHealerMendsTheHurtAndNeverPastFullHealth) {
  Stage stage(wizards_battle({"abilities.mend.automatic=true", "regiments[3].type='wizard'",
                              "regiments[3].at_cm=[0, 1400]"}));
  EXPECT_TRUE(events_until(stage, 60, sim::EventKind::kCast).empty());
  stage.give(kBlue, cast_of(4, "blast", {0, 500}));
  std::vector<int> healed_milli;
  for (const sim::Event& heal : events_until(stage, 300, sim::EventKind::kHeal))
    healed_milli.push_back(heal.amount_milli);
  EXPECT_EQ(healed_milli, (std::vector{25'000, 5'000}));
  EXPECT_EQ(stage.health(2), kDummyHealth);
}

TEST(Abilities, AnAutomaticBlastIsCastAtEnemiesInRangeWhileItCanBePaidFor) {
  Stage stage(wizards_battle({"abilities.blast.automatic=true"}));
  EXPECT_EQ(events_until(stage, 600, sim::EventKind::kCast).size(), 2U);
  EXPECT_EQ(stage.health(3, 4), 2 * kDummyHealth - 120);
  EXPECT_EQ(stage.position(1).x, 0);
}

TEST(Abilities, ABurstThatOnlyBurnsIsForEnemies) {
  Stage stage(
      wizards_battle({"abilities.smite={automatic=true, area='radial', area_radius_cm=1000, "
                      "burn_per_s=3, burn_s=1, cooldown_s=60}"}));
  stage.run_to(90);
  EXPECT_EQ(stage.health(2), kDummyHealth);
  EXPECT_EQ(stage.health(3), kDummyHealth - 3);
}

TEST(Abilities, AThrownCureWorksOnItsCasterToo) {
  Stage stage(wizards_battle({"abilities.mend.delivery='homing'", "regiments[3].type='wizard'",
                              "regiments[3].at_cm=[0, -900]"}));
  stage.give(kBlue, cast_of(4, "blast", {}));
  stage.give(kRed, cast_of(1, "mend", {}, 1));
  EXPECT_EQ(stage.health(1), 95);
}

TEST(Abilities, AnUnarmedSummonerCallsForHelpOnlyWithAnEnemyInSight) {
  for (const int sight_cm : {500, 1500}) {
    Stage stage(wizards_battle({"abilities.raise={automatic=true, summon='runner', cooldown_s=60}",
                                "types.wizard.sight_cm=" + std::to_string(sight_cm)}));
    stage.run_to(60);
    EXPECT_EQ(count_of(stage, "runner"), sight_cm == 500 ? 0 : 1);
  }
}

TEST(Abilities, AScriptedCastThatFailsSaysWhy) {
  Stage stage(
      battle_of(kWizardry + block_of("red", "runner", {}, 1, 1, "name = 'boy'") +
                block_of("blue", "dummy", {900, 0}) +
                "[[script]]\nteam = 'red'\n"
                "order = { kind = 'cast', regiment = 'boy', name = 'blast', to_cm = [900, 0] }"));
  stage.run_to(1);
  ASSERT_EQ(stage.world().game().refusals().size(), 1U);
  EXPECT_EQ(stage.world().game().refusals()[0].reason, "none of these units has blast");
}

TEST(Abilities, OneOfASelectionCastsUnlessTheyCastTogether) {
  for (const bool together : {false, true}) {
    Stage stage(
        wizards_battle({"regiments[0].size=[1, 3]",
                        joined({"abilities.smite.together=", together ? "true" : "false"})}));
    stage.give(kRed, cast_of(1, "smite", {}, 5));
    EXPECT_EQ(kDummyHealth - stage.health(5), together ? 30 : 10);
  }
}

}  // namespace
}  // namespace phalanx::behaviour
