#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "client/cli/offline/tick_timer.h"
#include "client/cli/output/text.h"
#include "client/cli/output/verdict.h"

namespace phalanx::cli {
namespace {

using testing::HasSubstr;

TEST(Json, KeepsItsOrderAndEveryKindOfValue) {
  JsonObject json;
  json.add("b", true).add("a", std::optional<int>{}).add("list", std::vector{1, -2});
  json.add("inner", JsonObject{}.add("ms", 0.5)).add_hashes({0xab, 1});
  EXPECT_EQ(json.text(), R"({"b":true,"a":null,"list":[1,-2],"inner":{"ms":0.5},)"
                         R"("state_hash":"00000000000000ab","grid_hash":"0000000000000001"})");
}

TEST(Json, EmptyAndExtremeValuesKeepTheirKinds) {
  JsonObject json;
  json.add("object", JsonObject{}).add("list", std::vector<JsonObject>{}).add("text", "");
  json.add("most", UINT64_MAX).add("least", INT64_MIN).add("byte", std::uint8_t{7}).add("ms", 2.0);
  EXPECT_EQ(json.text(), R"({"object":{},"list":[],"text":"","most":18446744073709551615,)"
                         R"("least":-9223372036854775808,"byte":7,"ms":2.0})");
}

TEST(Json, AKeyIsWrittenOnceAndACopyGoesItsOwnWay) {
  const JsonObject first = JsonObject{}.add("tick", 1).add("equal", false);
  JsonObject copy = first;
  copy.add_all(JsonObject{}.add("tick", 2));
  EXPECT_EQ(copy.text(), R"({"tick":2,"equal":false})");
  EXPECT_EQ(first.text(), R"({"tick":1,"equal":false})");
}

TEST(Json, TextStaysTextEvenIfItIsNotUtf8) {
  EXPECT_EQ(JsonObject{}.add("name", "\"\n\xff").text(), "{\"name\":\"\\\"\\n\xEF\xBF\xBD\"}");
}

TEST(Text, CannotSteerTheTerminal) { EXPECT_EQ(printable("a\x1b[2J\nb", "\n"), "a?[2J\nb"); }

TEST(Junit, TellsAFailureFromAnErrorAndEscapesNames) {
  const std::string failed = junit_report("s", "<a&\"\xff\x01", Verdict{false, {"tick 3", "more"}});
  EXPECT_THAT(failed, HasSubstr(R"(failures="1" errors="0")"));
  EXPECT_THAT(failed, HasSubstr("name=\"&#60;a&#38;&#34;\xEF\xBF\xBD?\""));
  EXPECT_THAT(failed,
              HasSubstr("<failure message=\"tick 3\" type=\"mismatch\">tick 3\nmore\n</failure>"));
  EXPECT_THAT(junit_report("s", "n", fail(ExitStatus::kBadInput, "damaged")),
              HasSubstr(R"(failures="0" errors="1")"));
  EXPECT_THAT(junit_report("s", "n", Verdict{}), HasSubstr(R"(failures="0" errors="0")"));
}

TEST(Junit, HasWhatAntsSchemaRequiresInItsOrderAndNothingElse) {
  EXPECT_THAT(junit_report("s", "n", Verdict{true, {"fine"}}, 1.5),
              testing::MatchesRegex(R"(<\?xml [^>]*>
<testsuites>
  <testsuite name="s" package="phalanx" id="0" hostname="localhost" )"
                                    R"(timestamp="[0-9]{4}(-[0-9]{2}){2}T[0-9]{2}(:[0-9]{2}){2}" )"
                                    R"(tests="1" failures="0" errors="0" time="1.500">
    <properties/>
    <testcase classname="s" name="n" time="1.500"></testcase>
    <system-out>fine
</system-out>
    <system-err/>
  </testsuite>
</testsuites>
)"));
  EXPECT_THAT(junit_report("s", "n", fail(ExitStatus::kBadInput, "damaged")),
              HasSubstr(R"(<error message="damaged" type="error">)"));
}

TEST(Text, NumbersAndTimesReadAsPeopleWriteThem) {
  EXPECT_EQ(with_commas(999), "999");
  EXPECT_EQ(with_commas(-123'456), "-123,456");
  EXPECT_EQ(with_commas(1'234'567), "1,234,567");
  EXPECT_EQ(clock_time(65.9), "1:05");
}

TEST(TickSummaries, UseTheNearestRank) {
  std::vector<double> samples_ms(200);
  std::iota(samples_ms.rbegin(), samples_ms.rend(), 1);
  const TickSummary times = summarise(samples_ms);
  EXPECT_EQ(times.mean_ms, 100.5);
  EXPECT_EQ(times.p50_ms, 100);
  EXPECT_EQ(times.p99_ms, 198);
  EXPECT_EQ(times.max_ms, 200);
  EXPECT_EQ(summarise({}).max_ms, 0);
}

}  // namespace
}  // namespace phalanx::cli
