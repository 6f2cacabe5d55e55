#include "client/cli/sweep/plots.h"
#include "tests/client/cli/in_process.h"

namespace phalanx::cli::test {
namespace {

std::string replaced(std::string text, const std::string& before, const std::string& after) {
  return text.replace(text.find(before), before.size(), after);
}

// The x of each point of the first alliance's line.
std::vector<double> plotted_xs(const std::vector<std::string>& values) {
  sweep::Results results{{.keys = {"damage"}, .alliances = {"red"}}};
  for (const std::string& value : values) {
    const auto number = std::ssize(results.rows);
    EXPECT_TRUE(
        results.add({.battle = number, .setting = number, .values = {value}, .alive = {0}}));
  }
  const std::string svg = plot_win_rates(results, compute_statistics(results), 0);
  std::istringstream points(svg.substr(svg.find("points=\"") + std::string("points=\"").size()));
  std::vector<double> xs;
  char comma = 0;
  for (double x = 0, y = 0; points >> x >> comma >> y;) xs.push_back(x);
  return xs;
}

TEST(SweepPlot, NumbersRiseAndStandToScaleHoweverTheyWereTyped) {
  const std::vector<double> xs = plotted_xs({"7", "8", "9", "10", "8.2", "8.3"});
  const std::vector<double> rising{7, 8, 8.2, 8.3, 9, 10};
  ASSERT_EQ(xs.size(), rising.size());
  for (std::size_t index = 0; index < xs.size(); ++index) {
    EXPECT_NEAR(7 + 3 * (xs[index] - xs.front()) / (xs.back() - xs.front()), rising[index], 0.002);
  }
  const std::vector<double> words = plotted_xs({"wedge", "1", "line"});
  EXPECT_NEAR(words[1] - words[0], words[2] - words[1], 0.2);
}

using EditedSweep = InScratch;

TEST_F(EditedSweep, OneChangedCellIsRefusedByItsRowInAMergeAndOnResuming) {
  const std::string file = scratch.write(
      "a.toml", "types.a.radius_cm = 40\nregiments = [{ team = 'a', type = 'a', at_cm = [0, 0] }]");
  const Arguments sweep{"sweep", file,     "--seeds",          "2",     "--ticks",
                        "1",     "--vary", "types.a.mass=5,6", "--out", path("a.csv")};
  json_from(sweep);
  const std::string csv = read_file(path("a.csv"));
  for (const auto& [row, cause] : std::map<std::string, std::string>{
           {"\n1,1,1,7,", "a.csv:3: a cell of battle 1 has been changed"},
           {"\n1,1,1,5,", "a.csv:3: a cell of battle 1 has been changed"},
           {"\n1,1,9,6,", "a.csv:3: a cell of battle 1 has been changed"},
           {"\n1,0,1,6,", "a.csv:3: a cell has been changed: battles 0 and 1"},
           {"\n1,2,1,6,", "a.csv:5: a cell has been changed: battles 1 and 3"}}) {
    const std::string edited = replaced(csv, "\n1,1,1,6,", row);
    scratch.write("a.csv", edited);
    for (const Printed& printed :
         {invoke(sweep), invoke({"merge", path("a.csv"), "--out", path("m.csv")})}) {
      EXPECT_EQ(printed.status, 2);
      EXPECT_THAT(printed.err, HasSubstr(cause));
    }
    EXPECT_EQ(read_file(path("a.csv")), edited);
  }
}

}  // namespace
}  // namespace phalanx::cli::test
