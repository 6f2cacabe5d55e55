// What breaks a regiment, and what brings it back.
#include "tests/behaviour/game/game.h"

namespace phalanx::behaviour {
namespace {

const std::string kLevies = R"(
[statuses.led]
morale = 60
[types.levy]
radius_cm = 40
health = 40
weapon = { damage = 1, range_cm = 40 }
morale = {}
[types.captain]
radius_cm = 40
health = 100000
auras.led.radius_cm = 3000
)";

// Red's 40 levies, the first regiment, face +x.
std::string levies_against(const std::string& others) {
  return kLevies + block_of("red", "levy", {}, 4, 10, kInLine + kHolding + "facing_deg = 0") +
         others;
}

sim::RegimentMorale morale_of(Stage& stage, int regiment = 1) {
  return stage.world().game().morale(sim::slot_at(regiment - 1)).value();
}

// How many of the levies live when they break; 0 if they never do.
int survivors_at_the_rout(Stage& stage) {
  while (stage.tick() < 3000 && count_of(stage, "levy") > 0 && !morale_of(stage).is_routing)
    stage.world().step();
  return stage.tick() < 3000 ? count_of(stage, "levy") : 0;
}

std::string snipers_at(Point at_cm) { return block_of("blue", "sniper", at_cm, 1, 10); }

TEST(Morale, LossesBreakARegimentAtTheShareThatItsTypeSets) {
  Stage usual(battle_of(levies_against(snipers_at({2500, 0}))));
  EXPECT_EQ(morale_of(usual).morale_milli, 100'000);
  EXPECT_NEAR(survivors_at_the_rout(usual), 13, 2);
  Stage brittle(battle_of(levies_against(snipers_at({2500, 0})), {"types.levy.morale.losses=400"}));
  EXPECT_NEAR(survivors_at_the_rout(brittle), 30, 2);
}

TEST(Morale, BlowsFromBehindBreakItSoonerAndALeaderHoldsItLonger) {
  Stage from_behind(battle_of(levies_against(snipers_at({-2500, 0}))));
  EXPECT_GT(survivors_at_the_rout(from_behind), 25);
  Stage led(
      battle_of(levies_against(snipers_at({2500, 0}) + block_of("red", "captain", {-2000, 0})),
                {"types.levy.morale.losses=400"}));
  EXPECT_NEAR(survivors_at_the_rout(led), 24, 2);
}

TEST(Morale, ARoutedRegimentRunsFromTheEnemyIgnoresOrdersAndRalliesInSafety) {
  const sim::Scenario scenario =
      battle_of(levies_against(snipers_at({-2000, 0})),
                {"types.levy.health=400", "types.levy.morale.recovery_per_s=3"});
  in_each(kSquarePlacings, scenario, [](Stage& stage) {
    ASSERT_GT(survivors_at_the_rout(stage), 30);
    const sim::Order stop = for_regiment(1, {.kind = sim::OrderKind::kStop});
    EXPECT_THAT(refusal_of(stage, kRed, stop), HasSubstr("rout"));
    expect_a_restored_world_to_agree(stage, 150);
    EXPECT_GT(middle_of(stage.positions(1, 40)).x, 1000);

    EXPECT_EQ(events_until(stage, stage.tick() + 900, sim::EventKind::kRally).size(), 1U);
    EXPECT_FALSE(morale_of(stage).is_routing);
    EXPECT_EQ(refusal_of(stage, kRed, stop), "");
  });
}

TEST(Morale, AnEnemyWithoutAmmunitionDoesNotPreventARally) {
  // The levies cannot run, and the snipers' last shots break them.
  Stage stage(battle_of(levies_against(snipers_at({-2000, 0})),
                        {"types.levy.speed_cm_s=0", "types.levy.health=400",
                         "types.levy.morale.level=5", "types.sniper.weapon.ammunition=5"}));
  ASSERT_EQ(survivors_at_the_rout(stage), 40);
  EXPECT_EQ(events_until(stage, stage.tick() + 1500, sim::EventKind::kRally).size(), 1U);
}

TEST(Morale, ARoutShakesTheFriendsWhoSeeIt) {
  Stage stage(battle_of(levies_against(block_of("red", "levy", {2000, 0}, 4, 10, kHolding) +
                                       block_of("red", "levy", {20'000, 0}, 4, 10) +
                                       snipers_at({-3000, 0}))));
  survivors_at_the_rout(stage);
  stage.run_to(stage.tick() + 10);
  EXPECT_NEAR(morale_of(stage, 2).morale_milli, 85'000, 2'000);
  EXPECT_EQ(morale_of(stage, 3).morale_milli, 100'000);
}

}  // namespace
}  // namespace phalanx::behaviour
