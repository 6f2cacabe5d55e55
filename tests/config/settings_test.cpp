#include "config/command_line/settings.h"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

namespace phalanx::config {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class Settings : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove(path); }

  // Gives the error, or "".
  std::string load(const std::string& file, Environment environment,
                   std::vector<std::string> arguments) {
    Flags table;
    table.number("--max-clients", {1, 100}, max_clients, "");
    table.seconds("--max-lag", {500, 60'000}, max_lag, "");
    table.toggle("--force", force, "");
    table.repeated("--allow-origin", "URL", origins, "");
    table.repeated("--set", "KEY=VALUE", overrides, "").adds_up = true;
    std::ofstream(path) << file;
    environment.emplace("PHALANX_CONFIG", path);

    SettingSources sources(std::move(table), std::move(environment));
    std::ostringstream said;
    const Usage usage{.name = "program", .flags = sources.command_line_flags()};
    if (!parse_command_line(usage, {}, "", std::move(arguments), said, said)) return said.str();
    warnings = sources.misspelt_variables();
    const auto applied = sources.apply();
    return applied ? "" : applied.error().message;
  }

  std::string path = testing::TempDir() + "phalanx_settings_" +
                     testing::UnitTest::GetInstance()->current_test_info()->name() + ".toml";
  int max_clients = 7;
  std::chrono::steady_clock::duration max_lag = 9s;
  bool force = false;
  std::vector<std::string> origins;
  std::vector<std::string> overrides;
  std::vector<std::string> warnings;
};

TEST_F(Settings, TheEnvironmentBeatsTheFileAndFlagsBeatBoth) {
  EXPECT_EQ(load("max_clients = 1\nmax_lag = 1.5\nforce = true", {}, {}), "");
  EXPECT_EQ(std::tuple(max_clients, max_lag, force), std::tuple(1, 1500ms, true));

  EXPECT_EQ(load("max_clients = 1.0\nmax_lag = 1\nforce = true",
                 {{"PHALANX_MAX_CLIENTS", "2"}, {"PHALANX_MAX_LAG", "2"}, {"PHALANX_FORCE", "0"}},
                 {"--max-lag", "3"}),
            "");
  EXPECT_EQ(std::tuple(max_clients, max_lag, force), std::tuple(2, 3s, false));
}

TEST_F(Settings, AStrongerSourceReplacesAListUnlessItAddsUp) {
  EXPECT_EQ(load("allow_origin = ['a']\nset = 'seed=1'",
                 {{"PHALANX_ALLOW_ORIGIN", "b, c"}, {"PHALANX_SET", R"(at=[1,2],name="x,y")"}},
                 {"--set", "seed=3"}),
            "");
  EXPECT_THAT(origins, ElementsAre("b", "c"));
  EXPECT_THAT(overrides, ElementsAre("seed=1", "at=[1,2]", R"(name="x,y")", "seed=3"));
}

TEST_F(Settings, AnErrorNamesItsSourceAndCause) {
  EXPECT_THAT(load("\nmax_clients = 101", {}, {}),
              HasSubstr(":2: max_clients: '101' is not a whole number from 1 to 100"));
  EXPECT_THAT(load("max-clients = 1", {}, {}), HasSubstr("did you mean \"max_clients\""));
  EXPECT_THAT(load("force = 'yes'", {}, {}), HasSubstr("true or false"));
  EXPECT_THAT(load("", {{"PHALANX_FORCE", "yes"}}, {}), HasSubstr("PHALANX_FORCE: 'yes'"));
  for (const char* lag : {"0.499", "60.001", "nan", "1e1", "5s", "-1"}) {
    EXPECT_THAT(load("", {{"PHALANX_MAX_LAG", lag}}, {}), HasSubstr("seconds from 0.5 to 60"));
  }
  EXPECT_THAT(load("", {}, {"--max-clients", "0"}), HasSubstr("--max-clients: '0'"));
  EXPECT_THAT(load("", {}, {"--config", "missing.toml"}), HasSubstr("no such file"));
}

TEST_F(Settings, AnEmptyVariableIsUnsetAndOnlyANearMissIsWarnedOf) {
  EXPECT_EQ(load("",
                 {{"PHALANX_MAX_LAG", ""},
                  {"PHALANX_MAX_CLIENT", "3"},
                  {"PHALANX_SERVICE_HOST", "10.0.0.1"}},
                 {}),
            "");
  EXPECT_EQ(max_lag, 9s);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("did you mean PHALANX_MAX_CLIENTS?")));
}

}  // namespace
}  // namespace phalanx::config
