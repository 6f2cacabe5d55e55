#include <gmock/gmock.h>

#include <random>

#include "tests/config/loading.h"

namespace phalanx::config::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string errors_after(const std::string& more) {
  return errors_of(parse_scenario(kSmallest + more));
}

std::string errors_with_radius(const std::string& line) {
  return errors_of(parse_scenario(replaced(kSmallest, "radius_cm = 40", line)));
}

TEST(ScenarioErrors, AnUnknownKeyNamesFileLineKeyAndTheNearMiss) {
  EXPECT_EQ(errors_after("spcaing_cm = 5"),
            "scenario.toml:7: regiments[0].spcaing_cm: unknown key; did you mean \"spacing_cm\"?");
  EXPECT_THAT(errors_after("jitter = 5"), HasSubstr("did you mean \"jitter_cm\"?"));
  EXPECT_THAT(errors_after("Facing-Rad = 5"), HasSubstr("did you mean \"facing_deg\"?"));
  EXPECT_THAT(errors_after("[[obstacle]]"), HasSubstr("did you mean \"obstacles\"?"));
  EXPECT_THAT(errors_after("[grid]\nzzz = 1"), HasSubstr("choices are cell_size_cm, block_cells"));
}

TEST(ScenarioErrors, AMisspeltRequiredKeyIsReportedBeforeItsAbsence) {
  EXPECT_EQ(errors_with_radius("radius = 40"),
            "scenario.toml:2: types.footman.radius: unknown key; did you mean \"radius_cm\"?\n"
            "scenario.toml:1: types.footman.radius_cm: this key is required");
}

TEST(ScenarioErrors, AValueOfTheWrongKindIsNeverTakenForAnother) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"true", "expected a number, found true"},
      {"'40'", "expected a number, found the text \"40\""},
      {"[40]", "expected a number, found a list of 1"},
      {"{ a = 1 }", "expected a number, found a table"},
      {"1979-05-27", "expected a number, found a date or time"},
      {"nan", "expected a finite number, found nan"},
      {"-inf", "expected a finite number, found -inf"},
      {"0", "0 is out of bounds: it must be from 1 to 5000"},
      {"5000.01", "5000.01 is out of bounds: it must be from 1 to 5000"},
      {"1e308", "1e+308 is out of bounds: it must be from 1 to 5000"},
  };
  for (const auto& [value, cause] : cases) {
    EXPECT_EQ(errors_with_radius("radius_cm = " + value),
              "scenario.toml:2: types.footman.radius_cm: " + cause);
  }
}

TEST(ScenarioErrors, EachMistakeHasItsOwnCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"size = [2.5, 1]", ":7: regiments[0].size[0]: expected a whole number, found 2.5"},
      {"size = [2, 1, 1]", ":7: regiments[0].size: expected a list of 2, found a list of 3"},
      {"size = [4294967297, 1]", "4294967297 is out of bounds"},
      {"jitter_cm = -0.0001", "-0.0001 is out of bounds"},
      {"jitter_cm = 1,5", ":7: jitter_cm: not valid TOML"},
      {"jitter_cm\u00a0= 1", "the line has a no-break space"},
      {"name = \u201cvan\u201d", "the line has curly quotes"},
      {"facing_deg = \u221290", "a dash that is not"},
      {"jitter_cm = 1\rname = 'van'", "lines must end in LF or CRLF"},
      {"team = 'blue'", ":7: team: not valid TOML"},
      {"name = \"a\\nb\"", "holds a control character"},
      {"order = 'move'", ":7: regiments[0].order: expected a table"},
      {"order = { kind = 'atack_move', to_cm = [0, 0] }", "did you mean \"attack_move\"?"},
      {"order = { kind = 'move' }", "order.to_cm: this key is required"},
      {"order = { kind = 'hold', to_cm = [0, 0] }", "kind \"hold\" does not take this key"},
      {"order = { kind = 'surrender' }", "give it in a [[script]] table"},
      {"[obstacles]", "whose items each start with [[obstacles]]"},
      {"[[obstacles]]\nshape = 'circle'\nat_cm = [0, 0]\nsize_cm = [1, 1]",
       "a circle has radius_cm"},
      {"[types.footman.armour]\nnromal = 0.5", "did you mean \"normal\"?"},
      {"[types.footman.weapon]\nburn_per_s = 3", ":7: types.footman.weapon.burn_s: this key is"},
      {"[victory]\nhold_s = 3", "needs hold_area_cm"},
      {"[[script]]\nteam = 'rde'\norder = { kind = 'stop' }", "did you mean \"red\"?"},
      {"[[script]]\norder = { kind = 'stop', regiment = 'x' }", "none is defined"},
      {"name = 'a'\n[[regiments]]\nname = 'a'", ":9: regiments[1].name: \"a\" is already taken"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(errors_after(text), HasSubstr(cause)) << text;
}

TEST(ScenarioErrors, AnUnknownRegimentDoesNotAlsoDemandATeam) {
  EXPECT_EQ(
      errors_after("name = 'van'\n[[script]]\norder = { kind = 'stop', regiment = 'vam' }"),
      "scenario.toml:9: script[0].order.regiment: \"vam\" is not known; did you mean \"van\"?");
}

TEST(ScenarioErrors, ANewerRulesVersionIsRefusedByNumber) {
  EXPECT_THAT(errors_of(parse_scenario("rules_version = 99\n" + kSmallest)),
              AllOf(StartsWith("scenario.toml:1: rules_version: "), HasSubstr("not 99")));
}

TEST(ScenarioErrors, TheSimulationsOwnRefusalsGetALine) {
  EXPECT_THAT(errors_after("size = [2000000, 2000000]"),
              AllOf(StartsWith("scenario.toml:7: regiments[0].size: "), HasSubstr("units")));
  EXPECT_THAT(errors_with_radius("radius_cm = 1\nhalf_length_cm = 900"),
              StartsWith("scenario.toml:3: types.footman.half_length_cm: "));
  EXPECT_THAT(errors_of(smallest_with({"grid.cell_size_cm=1", "types.footman.radius_cm=5000"})),
              AllOf(StartsWith("--set "), HasSubstr("cells")));
}

TEST(ScenarioErrors, TeamsThatDifferOnlyInCaseEarnAWarning) {
  const auto loaded =
      parse_scenario(kSmallest + "[[regiments]]\nteam='Red'\ntype='footman'\nat_cm=[9,9]");
  EXPECT_EQ(to_string(loaded.value().warnings.at(0)),
            "scenario.toml:8: regiments[1].team: \"Red\" is a different team from \"red\"");
}

TEST(ScenarioErrors, AFileThatIsNoScenarioSaysWhy) {
  EXPECT_THAT(errors_of(parse_scenario("")), HasSubstr("needs at least one [[regiments]]"));
  EXPECT_THAT(errors_of(parse_scenario("\xff\xfe[")), HasSubstr("save it as UTF-8"));
  EXPECT_EQ(errors_of(load_scenario("absent.toml")), "absent.toml: no such file");
  EXPECT_EQ(errors_of(load_scenario("config")), "config: a folder, not a file");
  EXPECT_THAT(errors_of(parse_scenario(std::string((16 << 20) + 1, ' '))), HasSubstr("16 MiB"));
}

TEST(ScenarioErrors, DeepNestingIsRefusedWithoutExhaustingTheStack) {
  std::string dotted = "a";
  for (int i = 0; i < 200'000; ++i) dotted += ".1";
  EXPECT_THAT(errors_of(parse_scenario(dotted + " = 1")), HasSubstr("too many parts"));
  EXPECT_THAT(errors_of(parse_scenario("a = " + std::string(200'000, '['))), HasSubstr("nested"));
}

TEST(ScenarioErrors, AFloodOfErrorsIsCutShort) {
  std::string text;
  for (int i = 0; i < 500; ++i) text += "key" + std::to_string(i) + " = 1\n";
  const LoadResult loaded = parse_scenario(text);
  ASSERT_EQ(loaded.error().errors.size(), 21U);
  EXPECT_THAT(loaded.error().errors.back().cause, StartsWith("and more"));
}

TEST(ScenarioErrors, AKeyCannotForgeALineOfOutput) {
  EXPECT_THAT(errors_after("\"a\\nb\\u001b\" = 1"), HasSubstr("\"a\\x0ab\\x1b\": unknown key"));
}

TEST(ScenarioErrors, EveryDamagedFileLoadsOrNamesItself) {
  const std::string whole = text_of(kEveryKeyFile);
  const std::string likely = "[]{}=,.\"'\n#-_0123456789eantf \xc3";
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 1'500; ++round) {
    std::string text = whole;
    const std::size_t at = random() % text.size();
    const std::size_t cut = random() % 3 == 0 ? random() % 40 : 1;
    text.replace(at, cut, 1, likely[random() % likely.size()]);
    const LoadResult loaded = parse_scenario(text);
    if (loaded) continue;
    ++refused;
    ASSERT_THAT(errors_of(loaded), StartsWith("scenario.toml:")) << round;
  }
  EXPECT_GT(refused, 1'000);
}

}  // namespace
}  // namespace phalanx::config::test
