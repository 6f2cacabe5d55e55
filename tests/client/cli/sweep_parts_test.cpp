#include <gmock/gmock.h>

#include <random>

#include "client/cli/output/csv.h"
#include "client/cli/sweep/statistics.h"
#include "tests/end_to_end/harness/process.h"

namespace phalanx::cli::sweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> values_of(const std::string& text) { return parse_axis(text)->values; }

TEST(SweepGrid, CommasInsideBracketsAndQuotesDoNotSplit) {
  EXPECT_THAT(values_of("a=1, 2.5 ,wedge"), ElementsAre("1", "2.5", "wedge"));
  EXPECT_THAT(values_of("a=[1,2],{ x = \"]\", y = 2 }"),
              ElementsAre("[1,2]", "{ x = \"]\", y = 2 }"));
  EXPECT_THAT(values_of(R"(a="x,\",y",'p,q',king's,men)"),
              ElementsAre(R"("x,\",y")", "'p,q'", "king's", "men"));
}

TEST(SweepGrid, RangesCountInExactDecimals) {
  EXPECT_THAT(values_of("a=0.1..0.4:0.1"), ElementsAre("0.1", "0.2", "0.3", "0.4"));
  EXPECT_THAT(values_of("a=-1..0.5:0.5,10..11"), ElementsAre("-1", "-0.5", "0", "0.5", "10", "11"));
  EXPECT_THAT(values_of("a=10..25:10"), ElementsAre("10", "20"));
  EXPECT_THAT(values_of("a=../b.toml"), ElementsAre("../b.toml"));
  EXPECT_EQ(values_of("a=1..10000").size(), 10'000);
}

TEST(SweepGrid, AMistakeNamesItsCause) {
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{"a", "KEY=VALUES"},
                                          {"a=", "empty"},
                                          {"a=1,,2", "empty"},
                                          {"a=1..3,2", "twice"},
                                          {"a=3..1", "rising"},
                                          {"a=1..3:0", "rising"},
                                          {"a=1..nan", "rising"},
                                          {"a=0..10000", "over 10000"}}) {
    const auto axis = parse_axis(text);
    ASSERT_FALSE(axis) << text;
    EXPECT_THAT(axis.error(), HasSubstr(cause));
  }
  for (const char* text : {"0", "5..4", "1..", "-1..3", "0..1000000", "many"}) {
    EXPECT_FALSE(parse_seeds(text)) << text;
  }
  EXPECT_EQ(parse_seeds("9223372036854775806..9223372036854775807")->count, 2);
  EXPECT_THAT(parse_shard("8/8").error(), HasSubstr("count from 0"));
}

TEST(SweepGrid, ShardsCoverEveryBattleOnceAndDifferByAtMostOne) {
  for (std::int64_t battles = 1; battles < 30; ++battles) {
    for (std::int64_t count = 1; count < 40; ++count) {
      std::int64_t next = 0;
      for (std::int64_t index = 0; index < count; ++index) {
        const Shard shard{index, count};
        ASSERT_EQ(shard.first(battles), next);
        ASSERT_THAT(shard.end(battles) - next - battles / count, testing::AnyOf(0, 1));
        next = shard.end(battles);
      }
      ASSERT_EQ(next, battles);
    }
  }
}

double chance_of(int wins, int battles, double share) {
  const double ways =
      std::lgamma(battles + 1) - std::lgamma(wins + 1) - std::lgamma(battles - wins + 1);
  return std::exp(ways) * std::pow(share, wins) * std::pow(1 - share, battles - wins);
}

TEST(SweepStatistics, AnIntervalEndsWhereTheScoreTestRejects) {
  const Rate rate = wilson_rate(13, 40);
  for (const double end : {rate.low, rate.high}) {
    EXPECT_NEAR(std::abs(13.0 / 40 - end) / std::sqrt(end * (1 - end) / 40), 1.96, 0.001);
  }
  EXPECT_EQ(describe_rate(wilson_rate(0, 20)), "0.0% (0.0-16.1)");
  EXPECT_EQ(describe_rate(wilson_rate(20, 20)), "100.0% (83.9-100.0)");
}

TEST(SweepStatistics, IntervalsHoldTheTrueRateAbout95TimesIn100) {
  for (const double share : {0.1, 0.3, 0.5, 0.8}) {
    double covered = 0;
    for (int wins = 0; wins <= 50; ++wins) {
      const Rate rate = wilson_rate(wins, 50);
      if (rate.low <= share && share <= rate.high) covered += chance_of(wins, 50, share);
    }
    EXPECT_NEAR(covered, 0.95, 0.025) << share;
  }
}

TEST(Csv, AnyTextComesBackAsItWasAndNeverStartsAFormula) {
  std::mt19937 random(7);
  const std::string letters = "'\"=+-@,; a1.";
  for (int round = 0; round < 5'000; ++round) {
    std::string text(random() % 6, ' ');
    for (char& letter : text) letter = letters[random() % letters.size()];
    const std::string cell = csv_text(text);
    ASSERT_THAT(split_csv_line(cell + ",next").value(), ElementsAre(text, "next")) << cell;
    ASSERT_THAT(cell, testing::Not(testing::ContainsRegex("^\"? *([=+@]|-.*[^0-9.])")));
  }
  EXPECT_EQ(csv_text("-12.5"), "-12.5");
}

const char* const kKeptSweep = "tests/fixtures/formats/sweep_v1.csv";

TEST(SweepResults, TheKeptFileReadsAndIsWrittenAgainByteForByte) {
  const std::string csv = harness::read_file(kKeptSweep);
  const Results results = parse_results(csv, "kept").value().results;
  EXPECT_THAT(results.sweep.keys, ElementsAre("regiments[1].size"));
  EXPECT_THAT(results.sweep.alliances, ElementsAre("red", "blue"));
  EXPECT_EQ(results.rows.at(3).seed, 2);
  std::string written = format_header(results.sweep);
  for (const auto& [battle, row] : results.rows) written += format_row(results.sweep, row);
  EXPECT_EQ(written, csv);
}

TEST(SweepResults, AFileCutAtAnyByteGivesJustItsWholeRows) {
  const std::string csv = harness::read_file(kKeptSweep);
  for (std::size_t size = csv.find('\n') + 1; size < csv.size(); ++size) {
    const std::string with_next_byte = csv.substr(0, size + 1);
    const ParsedResults parsed = parse_results(csv.substr(0, size), "cut").value();
    ASSERT_EQ(parsed.results.rows.size(), std::ranges::count(with_next_byte, '\n') - 1) << size;
    ASSERT_EQ(parsed.intact_bytes, std::min(size, with_next_byte.rfind('\n') + 1)) << size;
  }
}

TEST(SweepResults, AnEditorsMarksAreAcceptedAndASpreadsheetsDamageIsNamed) {
  std::string windows = "\xEF\xBB\xBF";
  for (const std::string& line : harness::lines_of(harness::read_file(kKeptSweep))) {
    windows += line + "\r\n\r\n";
  }
  const Results results = parse_results(windows, "a.csv").value().results;
  EXPECT_EQ(results.rows.size(), 4);

  windows.replace(windows.find(results.rows.at(0).state_hash), 16, "1.23E+15");
  EXPECT_THAT(parse_results(windows, "a.csv").error().message,
              HasSubstr("a.csv:3: state_hash: '1.23E+15'"));
}

}  // namespace
}  // namespace phalanx::cli::sweep
