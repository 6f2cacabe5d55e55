#include <gmock/gmock.h>

#include "config/order_parser.h"
#include "tests/config/loading.h"

namespace phalanx::config::test {
namespace {

using sim::bounds::cm;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

LoadResult version_2_with(const std::string& more, std::vector<std::string> overrides = {}) {
  overrides.emplace_back("rules_version=2");
  return parse_scenario(kSmallest + more, {overrides});
}

TEST(RulesVersion2, ItsKeysOfTypesAndCombatBecomeIntegers) {
  const sim::Scenario scenario = scenario_of(load_scenario(kEveryKeyOfVersion2File));
  EXPECT_EQ(scenario.combat, (sim::CombatRules{false, 8, 1'500, 2'000}));
  const sim::UnitType& type = scenario.types.at(0);
  EXPECT_EQ(type.height_subcm, cm(190));
  EXPECT_EQ(type.eye_height_subcm, cm(170));
  EXPECT_EQ(type.shield_milli, 600);
  EXPECT_EQ(type.shield_arc_q16, 16'384);
  EXPECT_EQ(type.leash_subcm, cm(800));
  EXPECT_EQ(type.stance, sim::Stance::kHoldRanks);
  EXPECT_EQ(type.weapon->muzzle_height_subcm, cm(120));
  EXPECT_EQ(type.weapon->charge_milli, 250);
  EXPECT_EQ(type.weapon->brace_milli, 1'500);
}

TEST(RulesVersion2, ItsSolverHasDefaultsOfItsOwn) {
  EXPECT_EQ(scenario_of(smallest_with({})).physics, (sim::PhysicsRules{6, 6}));
  EXPECT_EQ(scenario_of(version_2_with("")).physics, (sim::PhysicsRules{4, 7}));
  EXPECT_EQ(scenario_of(version_2_with("[physics]\nsubsteps = 6")).physics,
            (sim::PhysicsRules{6, 7}));
}

TEST(RulesVersion2, CellsFarFinerThanTheBodiesAreWidenedWithAWarning) {
  const LoadResult widened = version_2_with("", {"grid.cell_size_cm=32"});
  EXPECT_EQ(scenario_of(widened).grid.cell_size_cm, 256);
  ASSERT_EQ(widened->warnings.size(), 1U);
  EXPECT_THAT(to_string(widened->warnings[0]),
              HasSubstr("grid.cell_size_cm: 32 is too fine for bodies of 40 cm; using 256"));

  for (const auto& [kept, size_cm] : std::vector<std::pair<LoadResult, std::int32_t>>{
           {smallest_with({"grid.cell_size_cm=32"}), 32},
           {version_2_with("", {"grid.cell_size_cm=32", "types.footman.radius_cm=8"}), 32},
           {version_2_with("", {"grid.cell_size_cm=200", "types.footman.radius_cm=300"}), 200}}) {
    EXPECT_EQ(scenario_of(kept).grid.cell_size_cm, size_cm);
    EXPECT_TRUE(kept->warnings.empty());
  }
}

TEST(RulesVersion2, ItsOrdersAndStancesAreRead) {
  const sim::Scenario scenario = scenario_of(load_scenario(kEveryKeyOfVersion2File));
  EXPECT_EQ(scenario.regiments.at(0).stance, sim::Stance::kAggressive);
  EXPECT_EQ(scenario.regiments.at(1).stance, std::nullopt);
  EXPECT_EQ(scenario.spawners.at(0).wave.stance, sim::Stance::kHoldFire);
  EXPECT_EQ(scenario.regiments[0].order, (sim::Order{.kind = sim::OrderKind::kAttackRegiment,
                                                     .walk = true,
                                                     .target_regiment = sim::RegimentId{2}}));
  EXPECT_EQ(scenario.regiments[1].order,
            (sim::Order{.kind = sim::OrderKind::kMove, .frontage_subcm = cm(1'200)}));
  EXPECT_EQ(scenario.script.at(0).order.kind, sim::OrderKind::kSetStance);
  EXPECT_EQ(scenario.script[0].order.stance, sim::Stance::kSkirmish);
}

TEST(RulesVersion2, AnAreasNameStandsForItsCorners) {
  const sim::Scenario scenario = scenario_of(load_scenario(kEveryKeyOfVersion2File));
  const sim::Rect camp = sim::Rect::around({}, cm(500));
  EXPECT_THAT(scenario.areas, ElementsAre(sim::NamedArea{"camp", camp}));
  EXPECT_EQ(scenario.victory.hold_area_subcm, camp);
  EXPECT_EQ(scenario.script.at(0).order.units.rectangle_subcm, camp);
  EXPECT_THAT(errors_of(load_scenario(kEveryKeyOfVersion2File, {{"victory.hold_area_cm=cmap"}})),
              HasSubstr("no area has the name \"cmap\"; did you mean \"camp\"?"));
}

TEST(RulesVersion2, PolygonsAndLinesAreRead) {
  const sim::Scenario scenario = scenario_of(load_scenario(kEveryKeyOfVersion2File));
  const sim::Shape wall{
      .kind = sim::ShapeKind::kLine,
      .radius_subcm = cm(30),
      .points_subcm = {{0, cm(2'000)}, {cm(1'000), cm(2'000)}, {cm(1'000), cm(3'000)}}};
  EXPECT_EQ(scenario.obstacles.at(0).shape, wall);
  const sim::Shape& marsh = scenario.terrain.at(0).shape;
  EXPECT_EQ(marsh.kind, sim::ShapeKind::kPolygon);
  EXPECT_EQ(marsh.at_subcm, (sim::Vec2{0, cm(-3'000)}));
  EXPECT_EQ(marsh.points_subcm.at(2), (sim::Vec2{cm(500), cm(200)}));
}

TEST(TypedOrders, GoByTheNamesOfTheMatchAndAreForTheirRegimentsTeamOrThePlayers) {
  const sim::Scenario scenario = scenario_of(load_scenario(kEveryKeyOfVersion2File));
  const auto typed = [&](const char* text) {
    return parse_order(text, scenario, {}, sim::TeamId{1});
  };
  EXPECT_EQ(typed("{ kind = 'attack_regiment', regiment = 'van', target_regiment = 'guard' }"),
            (sim::TeamOrder{sim::TeamId{0},
                            {.kind = sim::OrderKind::kAttackRegiment,
                             .units = {sim::SelectionKind::kRegiment, sim::RegimentId{1}},
                             .target_regiment = sim::RegimentId{2}}}));
  EXPECT_EQ(typed("{ kind = 'surrender' }").value().team, sim::TeamId{1});
  EXPECT_EQ(typed("{ kind = 'surrender', team = 'red' }").value().team, sim::TeamId{0});
  EXPECT_EQ(typed("{ kind = 'set_stance' }"),
            tl::unexpected(std::string("order.stance: this key is required")));
  EXPECT_FALSE(typed("{ kind = hold"));
}

LoadResult with_outline(const std::string& kind, const std::string& points) {
  return version_2_with("[[obstacles]]\nshape = '" + kind + "'\npoints_cm = " + points);
}

TEST(RulesVersion2, APolygonMayRepeatAPointAndALineMayCloseOrCross) {
  const sim::Scenario clean = scenario_of(with_outline("polygon", "[[0,0], [9,0], [0,9]]"));
  EXPECT_EQ(scenario_of(with_outline("polygon", "[[0,0], [9,0], [9,0], [0,9], [0,0]]")), clean);
  EXPECT_EQ(errors_of(with_outline("polygon", "[[0,0], [5,0], [9,0], [0,9]]")), "no error");
  const sim::Scenario ring =
      scenario_of(with_outline("line", "[[0,0], [9,9], [9,0], [0,9], [0,0]]"));
  EXPECT_EQ(ring.obstacles.at(0).shape.points_subcm.size(), 5U);
}

TEST(RulesVersion2, ABadOutlineIsRefusedWithItsCause) {
  const std::vector<std::array<std::string, 3>> cases{
      {"polygon", "[[0,0], [9,0], [0,0]]", "3 corners or more"},
      {"polygon", "[]", "3 corners or more"},
      {"polygon", "[[0,0], [5,5], [9,9]]", "has no area"},
      {"polygon", "[[0,0], [9,9], [9,0], [0,9]]", "points 0 and 2 (counting from 0) cross"},
      {"polygon", "[[0,0], [9,0], [5,0], [5,5]]", "cross or touch"},
      {"polygon", "[[0,0], [8,0], [8,8], [4,0], [0,8]]", "cross or touch"},
      {"polygon", "[[0,0], [9,0], [0,2000000]]", "out of bounds"},
      {"polygon", "[0, 0, 9, 0, 0, 9]", "expected a list of 2"},
      {"line", "[[3,3], [3,3]]", "2 different points"},
      {"box", "[[0,0], [9,0], [0,9]]", "a box has size_cm instead"},
  };
  for (const auto& [kind, points, cause] : cases) {
    EXPECT_THAT(errors_of(with_outline(kind, points)),
                AllOf(HasSubstr("scenario.toml:9: obstacles[0].points_cm"), HasSubstr(cause)))
        << points;
  }
}

TEST(RulesVersion2, ACooldownKeepsWhatRoundingLost) {
  const auto cooldown = [](const std::string& seconds) {
    const sim::Weapon weapon =
        *scenario_of(
             version_2_with("", {"tick_rate_hz=10", "types.footman.weapon.cooldown_s=" + seconds}))
             .types.at(0)
             .weapon;
    return std::pair(weapon.cooldown_ticks, weapon.cooldown_remainder_q16);
  };
  EXPECT_EQ(cooldown("1"), std::pair(10, 0));
  EXPECT_EQ(cooldown("0.125"), std::pair(1, 16'384));
  EXPECT_EQ(cooldown("0.15"), std::pair(2, -32'768));
  EXPECT_EQ(cooldown("0.025"), std::pair(1, -49'152));
  EXPECT_EQ(cooldown("0.0001"), std::pair(1, -61'440));
  EXPECT_EQ(cooldown("0"), std::pair(1, 0));
  const auto old = scenario_of(smallest_with({"types.footman.weapon.cooldown_s=0.125"}));
  EXPECT_EQ(old.types.at(0).weapon->cooldown_remainder_q16, 0);
}

TEST(RulesVersions, AKeyThatNeedsVersion2SaysSoEvenAtItsDefault) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"stance = 'defensive'", "regiments[0].stance: "},
      {"[combat]\nflank_multiplier = 1", "combat.flank_multiplier: "},
      {"[types.footman.weapon]\ncharge = 0", "types.footman.weapon.charge: "},
      {"[areas]\ncamp = [0, 0, 1, 1]", "areas: "},
      {"order = { to_cm = [0, 0], walk = true }", "regiments[0].order.walk: "},
      {"order = { kind = 'set_stance', stance = 'skirmish' }", "order.kind: \"set_stance\" "},
      {"[[terrain]]\nshape = 'line'\npoints_cm = [[0, 0], [1, 1]]", "terrain[0].shape: \"line\" "},
      {"[[terrain]]\npoints_cm = [[0, 0], [9, 0], [0, 9]]", "terrain[0].points_cm: "},
  };
  for (const auto& [text, key] : cases) {
    EXPECT_THAT(errors_of(parse_scenario(kSmallest + text)),
                HasSubstr(key + "needs rules_version = 2, and this scenario has version 1"));
    EXPECT_EQ(errors_of(version_2_with(text)), "no error");
  }
}

TEST(RulesVersions, AVersion1ScenarioLoadsAsVersion2WithWarningsOfWhatNoLongerMatters) {
  const LoadResult old = load_scenario(kEveryKeyFile);
  const LoadResult moved = load_scenario(kEveryKeyFile, {{"rules_version=2"}});
  sim::Scenario expected = scenario_of(old);
  expected.rules_version = 2;
  EXPECT_EQ(scenario_of(moved), expected);
  EXPECT_TRUE(old->warnings.empty());
  std::vector<std::string> keys;
  for (const Diagnostic& warning : moved->warnings) {
    EXPECT_EQ(warning.cause, "has no effect from rules version 2 on");
    keys.push_back(warning.key);
  }
  EXPECT_THAT(keys, ElementsAre("navigation.cell_size_cm", "navigation.max_cells",
                                "navigation.work_cells_per_tick"));
}

TEST(RulesVersions, AFileThatNamesNoneIsVersion1AndIsToldOfTheNewer) {
  const LoadResult unnamed = parse_scenario(kSmallest);
  EXPECT_EQ(scenario_of(unnamed).rules_version, 1);
  EXPECT_THAT(unnamed->note, testing::Optional(HasSubstr("rules_version = 2")));
  EXPECT_EQ(smallest_with({"rules_version=1"}).value().note, std::nullopt);
}

}  // namespace
}  // namespace phalanx::config::test
