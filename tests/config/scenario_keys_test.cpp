#include <gmock/gmock.h>

#include "tests/config/loading.h"

namespace phalanx::config::test {
namespace {

using sim::bounds::cm;
using testing::ElementsAre;

sim::Scenario every_key() { return scenario_of(load_scenario(kEveryKeyFile)); }

TEST(ScenarioKeys, FourKeysMakeAScenarioOfOneFootman) {
  const sim::Scenario scenario = scenario_of(parse_scenario(kSmallest));
  const sim::UnitType footman{.name = "footman",
                              .radius_subcm = cm(40),
                              .speed_subcm_per_tick = 3413,
                              .acceleration_subcm_per_tick2 = 341,
                              .turn_q16_per_tick = 4369,
                              .health_milli = 100'000,
                              .sight_subcm = cm(1500),
                              .corpse_ticks = 150};
  EXPECT_THAT(scenario.types, ElementsAre(footman));
  EXPECT_THAT(scenario.regiments, ElementsAre(sim::Regiment{.spacing_subcm = cm(100)}));
  EXPECT_THAT(scenario.teams, ElementsAre(sim::Team{.name = "red"}));
  EXPECT_EQ(scenario.time_limit_ticks, 18'000);
  EXPECT_EQ(scenario.grid, (sim::GridRules{256, 16}));
}

TEST(ScenarioKeys, AnAccelerationBeyondInstantMeansInstant) {
  const sim::Scenario scenario = scenario_of(
      parse_scenario(kSmallest, {{"tick_rate_hz=1", "types.footman.acceleration_cm_s2=1200"}}));
  EXPECT_EQ(scenario.types[0].acceleration_subcm_per_tick2, cm(1000));
}

TEST(ScenarioKeys, MatchRulesBecomeIntegers) {
  const sim::Scenario scenario = every_key();
  EXPECT_EQ(scenario.name, "every key");
  EXPECT_EQ(scenario.seed, 9'007'199'254'740'993U);
  EXPECT_EQ(scenario.time_limit_ticks, 1800);
  EXPECT_EQ(scenario.grid, (sim::GridRules{200, 8}));
  EXPECT_EQ(scenario.physics, (sim::PhysicsRules{9, 5}));
  EXPECT_EQ(scenario.navigation, (sim::NavigationRules{80, 65'536, 4'096, 4}));
  EXPECT_EQ(scenario.combat, (sim::CombatRules{true, 5}));
  EXPECT_EQ(scenario.victory,
            (sim::VictoryRules{false, sim::Rect{{cm(-100), cm(-200)}, {cm(100), cm(200)}}, 250,
                               sim::TimeLimitRule::kDefender, sim::AllianceId{0}}));
}

TEST(ScenarioKeys, TypesKeepFileOrderAndConvertAtTheTickRate) {
  const sim::Weapon staff{.damage_milli = 12'345,
                          .damage_type = 1,
                          .range_subcm = cm(1800),
                          .cooldown_ticks = 30,
                          .windup_ticks = 5,
                          .target_layers = 0b101,
                          .delivery = sim::Delivery::kHoming,
                          .projectile_speed_subcm_per_tick = cm(50),
                          .scatter_subcm = cm(20),
                          .area = sim::DamageArea::kRadial,
                          .area_radius_subcm = cm(150),
                          .critical_chance_milli = 150,
                          .critical_multiplier_milli = 2'500,
                          .knockback_subcm_per_tick = cm(10),
                          .burn_milli_per_tick = 200,
                          .burn_ticks = 60,
                          .slow_milli = 400,
                          .slow_ticks = 40};
  const sim::UnitType mage{.name = "mage",
                           .radius_subcm = 9'600,
                           .half_length_subcm = cm(10),
                           .mass_milli = 1'250,
                           .speed_subcm_per_tick = cm(15),
                           .acceleration_subcm_per_tick2 = cm(2),
                           .turn_q16_per_tick = 4'096,
                           .avoidance = true,
                           .health_milli = 97'500,
                           .armour_milli = {0, 250},
                           .sight_subcm = cm(2000),
                           .weapon = staff,
                           .corpse_ticks = 40,
                           .cost = 7};
  const sim::Scenario scenario = every_key();
  EXPECT_EQ(scenario.types.at(0), mage);
  EXPECT_TRUE(scenario.types.at(1).immovable);
  EXPECT_EQ(scenario.types.at(1).layers, 0b100);
  EXPECT_THAT(scenario.damage_types, ElementsAre("normal", "fire"));
}

TEST(ScenarioKeys, DeclaredTeamsComeBeforeThoseThatRegimentsName) {
  const sim::SpawnAllowance allowance{
      {sim::TypeId{1}}, {sim::ObstacleId{2}}, {{0, 0}, {cm(500), cm(500)}}, 70};
  const sim::Scenario scenario = every_key();
  EXPECT_THAT(scenario.alliances, ElementsAre("north", "red"));
  EXPECT_THAT(scenario.teams, ElementsAre(sim::Team{"blue", sim::AllianceId{0}, allowance},
                                          sim::Team{"green", sim::AllianceId{0}},
                                          sim::Team{"red", sim::AllianceId{1}}));
}

TEST(ScenarioKeys, RegimentsAndSpawnersAreRead) {
  const sim::Order patrol{.kind = sim::OrderKind::kPatrol,
                          .pathfind = false,
                          .to_subcm = {cm(2900), 0},
                          .facing_q16 = 8'192};
  const sim::Regiment circle{
      "circle", sim::TeamId{2}, sim::TypeId{0}, {-281'728, cm(30)},     2,     3,
      cm(120),  cm(8),          49'152,         sim::Formation::kWedge, patrol};
  const sim::Regiment wave{.at_subcm = {cm(3000), 0}, .spacing_subcm = 29'120};
  const sim::Scenario scenario = every_key();
  EXPECT_THAT(scenario.regiments, ElementsAre(circle));
  EXPECT_THAT(scenario.spawners, ElementsAre(sim::Spawner{wave, sim::Tick{40}, 100, 3, 1}));
}

TEST(ScenarioKeys, ObstaclesAndTerrainAreRead) {
  const sim::Obstacle gate{
      .name = "gate",
      .shape = {sim::ShapeKind::kBox, {0, cm(3000)}, 1, {cm(50), 512'128}, 16'384},
      .layers = 0b11,
      .height_subcm = cm(800),
      .blocks_missiles = false,
      .blocks_sight = false,
      .open = true,
      .health_milli = 500'000,
      .owner = sim::TeamId{0}};
  const sim::Obstacle stake{
      .name = "stake", .shape = {.radius_subcm = cm(25)}, .present = false, .cost = 3};
  const sim::TerrainPatch marsh{
      "marsh", {.at_subcm = {0, cm(-3000)}, .radius_subcm = cm(900)}, 0b100, 2'500};
  const sim::Scenario scenario = every_key();
  EXPECT_THAT(scenario.obstacles, ElementsAre(gate, stake));
  EXPECT_THAT(scenario.terrain, ElementsAre(marsh));
}

TEST(ScenarioKeys, ScriptedOrdersSelectByRegimentUidsOrArea) {
  using sim::OrderKind;
  using sim::SelectionKind;
  const sim::Order form{.kind = OrderKind::kSetFormation,
                        .units = {SelectionKind::kRegiment, sim::RegimentId{1}},
                        .formation = sim::Formation::kLine,
                        .spacing_subcm = cm(110)};
  const sim::Order attack{.kind = OrderKind::kAttackUnit,
                          .units = {SelectionKind::kUids, {}, {sim::Uid{3}, sim::Uid{1}}},
                          .queued = true,
                          .target = sim::Uid{7}};
  const sim::Order breach{
      .kind = OrderKind::kAttackObstacle,
      .units = {SelectionKind::kRectangle, {}, {}, {{cm(-2000), cm(-500)}, {0, cm(500)}}},
      .obstacle = sim::ObstacleId{1}};
  const sim::Order spawn{
      .kind = OrderKind::kSpawn, .to_subcm = {0, cm(-3000)}, .type = sim::TypeId{1}, .count = 4};
  const sim::TeamId red{2};
  EXPECT_THAT(every_key().script,
              ElementsAre(sim::ScriptedOrder{sim::Tick{60}, red, form},
                          sim::ScriptedOrder{sim::Tick{1}, red, attack},
                          sim::ScriptedOrder{sim::Tick{1}, red, breach},
                          sim::ScriptedOrder{sim::Tick{1}, sim::TeamId{1}, spawn}));
}

TEST(ScenarioKeys, AQuantityAboveZeroNeverRoundsToZero) {
  const sim::Scenario scenario = scenario_of(
      smallest_with({"types.footman.speed_cm_s=0.001", "types.footman.corpse_s=0.001"}));
  EXPECT_EQ(scenario.types[0].speed_subcm_per_tick, 1);
  EXPECT_EQ(scenario.types[0].corpse_ticks, 1);
}

TEST(ScenarioKeys, MirroredDecimalsRoundToMirroredIntegers) {
  const auto scenario =
      scenario_of(smallest_with({"regiments.0.at_cm=[0.005859375, -0.005859375]"}));
  EXPECT_EQ(scenario.regiments[0].at_subcm, (sim::Vec2{2, -2}));
}

TEST(ScenarioKeys, DefaultsAreValidAtEveryTickRate) {
  for (int rate_hz = sim::bounds::kTickRateHz.min; rate_hz <= sim::bounds::kTickRateHz.max;
       ++rate_hz) {
    EXPECT_EQ(errors_of(smallest_with({"tick_rate_hz=" + std::to_string(rate_hz),
                                       "types.footman.weapon.delivery=straight"})),
              "no error");
  }
}

TEST(ScenarioKeys, FilesLoadAsEditorsSaveThem) {
  const std::string text = text_of(kEveryKeyFile);
  for (const std::string& saved :
       {"\xef\xbb\xbf" + text, replaced(text, "\n", "\r\n"), replaced(text, " = ", "\t=\t"),
        replaced(text, "0\n", "0.0\n"), replaced(text, "[2, 3]", "[2.0, 3e0,]"),
        text.substr(0, text.size() - 1)}) {
    EXPECT_EQ(scenario_of(parse_scenario(saved)), every_key());
  }
}

TEST(ScenarioKeys, BlockCellsIsHeldToAPowerOfTwoWithAWarning) {
  for (const auto& [wanted, used] : {std::pair{-1, 4}, {3, 4}, {24, 16}, {63, 32}, {1000, 64}}) {
    const LoadResult loaded = smallest_with({"grid.block_cells=" + std::to_string(wanted)});
    EXPECT_EQ(scenario_of(loaded).grid.block_cells, used);
    EXPECT_THAT(to_string(loaded->warnings.at(0)),
                testing::EndsWith("using " + std::to_string(used)));
  }
  EXPECT_TRUE(smallest_with({"grid.block_cells=64"}).value().warnings.empty());
}

TEST(ScenarioKeys, TheStatedLimitsAdmitAMillionUnitsAndTenThousandRegiments) {
  std::string text = "[types.footman]\nradius_cm = 40\n";
  for (int i = 0; i < 10'000; ++i) {
    text += "[[regiments]]\nteam = 'red'\ntype = 'footman'\nsize = [10, 10]\nat_cm = [" +
            std::to_string(i % 100 * 1100) + ", " + std::to_string(i / 100 * 1100) + "]\n";
  }
  EXPECT_EQ(scenario_of(parse_scenario(text)).regiments.size(), 10'000U);
  EXPECT_EQ(errors_of(smallest_with({"regiments.0.size=[100, 50]", "regiments.0.spacing_cm=0"})),
            "no error");
}

}  // namespace
}  // namespace phalanx::config::test
