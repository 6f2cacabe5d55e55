#include <gmock/gmock.h>

#include <random>

#include "tests/config/loading.h"

namespace phalanx::config::test {
namespace {

namespace fs = std::filesystem;

class Includes : public testing::Test {
 protected:
  void TearDown() override { fs::remove_all(folder_); }

  void write(const std::string& name, const std::string& text) {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name) << text;
  }
  void link(const std::string& name, const std::string& to) {
    fs::create_symlink(to, folder_ / name);
  }
  LoadResult load(const std::string& name) { return load_scenario(folder_ / name); }
  std::string errors_in(const std::string& name) {
    return replaced(errors_of(load(name)), folder_.generic_string() + "/", "");
  }

 private:
  fs::path folder_ =
      fs::temp_directory_path() / ("phalanx_includes_" + std::to_string(std::random_device{}()));
};

TEST_F(Includes, TheIncludingFileOverridesValuesAndAddsToTablesAndLists) {
  write("base.toml", "seed = 3\n" + replaced(kSmallest, "= 40", "= 40\nhealth = 7"));
  write("main.toml",
        "include = 'base.toml'\n" + replaced(replaced(kSmallest, "40", "50"), "red", "blue"));
  const sim::Scenario scenario = scenario_of(load("main.toml"));
  EXPECT_EQ(scenario.name, "main");
  EXPECT_EQ(scenario.seed, 3U);
  EXPECT_EQ(scenario.types.at(0).radius_subcm, sim::bounds::cm(50));
  EXPECT_EQ(scenario.types.at(0).health_milli, 7'000);
  EXPECT_EQ(scenario.team(scenario.regiments.at(1).team).name, "blue");
}

TEST_F(Includes, PathsStartAtTheIncludingFileAndAFileCountsOnce) {
  write("base.toml", kSmallest);
  write("parts/a.toml", "include = '../base.toml'\nseed = 1");
  write("parts/b.toml", "include = '../parts/../base.toml'\nseed = 2");
  write("main.toml", "include = ['parts/a.toml', 'parts\\b.toml']");
  const sim::Scenario scenario = scenario_of(load("main.toml"));
  EXPECT_EQ(scenario.regiments.size(), 1U);
  EXPECT_EQ(scenario.seed, 2U);
}

TEST_F(Includes, AnErrorNamesTheIncludedFile) {
  write("main.toml", "include = 'base.toml'");
  write("base.toml", kSmallest + "jitter_cm = nan");
  EXPECT_THAT(errors_in("main.toml"), testing::StartsWith("base.toml:7: regiments[0].jitter_cm: "));
  write("base.toml", kSmallest + "size = [2000, 2000]");
  EXPECT_THAT(errors_in("main.toml"), testing::StartsWith("base.toml:7: regiments[0].size: "));
  write("base.toml", "\n[types");
  EXPECT_THAT(errors_in("main.toml"), testing::StartsWith("base.toml:2: not valid TOML"));
}

TEST_F(Includes, AMissingFileIsReportedWhereItIsNamed) {
  write("main.toml", "\ninclude = 'gone.toml'");
  EXPECT_EQ(errors_in("main.toml"), "main.toml:2: include: gone.toml: no such file");
  write("main.toml", "include = 5");
  EXPECT_THAT(errors_in("main.toml"), testing::HasSubstr("expected a file name"));
}

TEST_F(Includes, ACycleIsRefusedEvenThroughALink) {
  write("a.toml", "include = 'b.toml'");
  write("b.toml", "include = 'alias.toml'");
  link("alias.toml", "a.toml");
  EXPECT_EQ(errors_in("a.toml"), "b.toml:1: include: a cycle: a.toml -> b.toml -> a.toml");
}

TEST_F(Includes, NestSixteenDeepAndNoMore) {
  write("0", kSmallest);
  for (int i = 1; i <= 17; ++i)
    write(std::to_string(i), "include = '" + std::to_string(i - 1) + "'");
  EXPECT_EQ(errors_in("16"), "no error");
  EXPECT_EQ(errors_in("17"), "1:1: include: nested more than 16 deep");
}

}  // namespace
}  // namespace phalanx::config::test
