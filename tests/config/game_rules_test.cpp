// Loading a studio's rules. What they do is tested in tests/behaviour/game.
#include <gmock/gmock.h>

#include "tests/config/loading.h"

namespace phalanx::config::test {
namespace {

LoadResult game_of(const std::string& tables) {
  return parse_scenario("rules_version = 2\n" + kSmallest + tables);
}

TEST(Extends, MergesTablesKeepsTheOrderOfWeaponsAndDropsWhatIsFalse) {
  const sim::Scenario scenario = scenario_of(game_of(R"(
[types.veteran]
extends = "yeoman"
health = 150
weapons.knife.damage = 9
morale = false
[types.yeoman]
extends = "footman"
weapons.bow = { damage = 15, range_cm = 2000 }
weapons.knife = { damage = 4, cooldown_s = 2 }
morale.level = 70
)"));
  const auto type = [&](const char* name) {
    return scenario.type(sim::find_named<sim::TypeId>(scenario.types, name).value());
  };
  const sim::UnitType veteran = type("veteran");
  EXPECT_EQ(veteran.radius_subcm, sim::bounds::cm(40));
  EXPECT_EQ(veteran.health_milli, 150'000);
  EXPECT_EQ(veteran.weapon_at(0), type("yeoman").weapon_at(0));
  EXPECT_EQ(veteran.weapon_at(1).damage_milli, 9'000);
  EXPECT_EQ(veteran.weapon_at(1).cooldown_ticks, 60);
  EXPECT_EQ(veteran.morale, std::nullopt);
  EXPECT_EQ(type("yeoman").morale.value().level_milli, 70'000);
  EXPECT_EQ(type("yeoman").morale.value().rally_milli, 28'000);
}

TEST(Extends, FalseMeansNoneAlsoWhereThereIsNoneToDrop) {
  for (const std::string type :
       {"[types.a]\nextends = 'footman'\n", "[types.a]\nradius_cm = 9\n"}) {
    for (const char* key :
         {"armour", "weapon", "weapons", "auras", "morale", "price", "bounty", "income_per_s"}) {
      EXPECT_EQ(scenario_of(game_of(type + key + " = false")), scenario_of(game_of(type))) << key;
    }
    for (const std::string key : {"weapons.bwo", "health"})
      EXPECT_THAT(errors_of(game_of(type + key + " = false")), testing::HasSubstr(key));
  }
}

TEST(GameRules, AWrongRulesVersionIsTheOnlyError) {
  const std::string rest = "\n" + kSmallest + "[types.footman.weapons.bow]\n[yet_to_come]";
  for (const char* version : {"'2'", "2.5", "0", "99"}) {
    const LoadResult loaded = parse_scenario(std::string("rules_version = ") + version + rest);
    EXPECT_THAT(errors_of(loaded),
                testing::MatchesRegex("scenario.toml:1: rules_version: [^\n]*\n?"));
  }
}

TEST(GameRules, EachMistakeIsNamed) {
  for (const auto& [tables, message] : std::vector<std::pair<std::string, std::string>>{
           {"[types.a]\nextends = 'fotman'", "footman"},
           {"[types]\na.extends = 'b'\nb.extends = 'a'", "a cycle: a -> b -> a"},
           {"[resources.gold]\n[types.a]\nradius_cm = 9\nprice.gld = 1", "gold"},
           {"[statuses.led]\n[types.a]\nradius_cm = 9\nauras.lead.radius_cm = 9", "led"},
           {"[types.a]\nradius_cm = 9\nabilities = 'zap'", "types.a.abilities"},
           {"[types.a]\nradius_cm = 9\nweapon.heal = 5", "is for abilities"},
           {"[types.a]\nradius_cm = 9\nweapon.min_range_cm = 500", "is more than range_cm"},
           {"[abilities.zap]\ntarget = 'point'\ndamage = 1", "range_cm"},
           {"[abilities.zap]\nheal = 1\nammunition = 3", "is for weapons"},
           {"[abilities.zap]\ndamage = 1", "would act on nobody"},
           {"[abilities.zap]\ntarget = 'point'\nrange_cm = 9\nheal = 1", "would act on nobody"},
           {"[statuses.led]\nstacking = 'stack'", "max_stacks"},
           {"[upgrades.steel]", "status"}}) {
    EXPECT_THAT(errors_of(game_of(tables)), testing::HasSubstr(message)) << tables;
  }
}

TEST(GameRules, ANearMissOfADeclaredTeamIsAWarning) {
  const auto warnings_beside = [](const std::string& team) {
    return game_of("[teams." + team + "]")->warnings.size();
  };
  EXPECT_EQ(warnings_beside("reds"), 1U);
  EXPECT_EQ(warnings_beside("blue"), 0U);
}

TEST(GameRules, NeedVersion2AndSaySo) {
  for (const char* tables : {"[resources.gold]", "[statuses.led]", "[abilities.zap]",
                             "[types.footman.morale]", "[types.footman.weapons.bow]"}) {
    EXPECT_THAT(errors_of(parse_scenario(kSmallest + tables)), testing::HasSubstr("rules_version"))
        << tables;
  }
}

}  // namespace
}  // namespace phalanx::config::test
