#include <gmock/gmock.h>

#include "protocol/replay/comparison.h"
#include "tests/protocol/replay/recorded_match.h"

namespace phalanx::replay {
namespace {

using Log = std::vector<HashedTick>;
using testing::HasSubstr;

constexpr const char* kLine = "7 00000000000000ab ffffffffffffffff";
constexpr HashedTick kEntry{sim::Tick{7}, {0xab, ~std::uint64_t{0}}};

Result<Log> parse_log(const std::string& text) {
  return read_hash_log(harness::Scratch().write("a.log", text));
}

Log log_of(std::initializer_list<std::int32_t> ticks) {
  Log log;
  for (const std::int32_t tick : ticks) log.push_back({sim::Tick{tick}, {1, 2}});
  return log;
}

std::int32_t first_bad_tick(const Log& a, const Log& b) {
  const std::optional<Disagreement> first = first_disagreement(a, b);
  return first ? raw(first->tick) : -1;
}

TEST(HashLog, HasOneLineATickWithPaddedHex) {
  const harness::Scratch scratch;
  const std::string path =
      scratch.write("a.log", "an older and much longer log than the new one\n");
  HashLogWriter writer = must(HashLogWriter::create(path));
  must(writer.write(kEntry.tick, kEntry.hashes));
  must(writer.flush());
  EXPECT_EQ(harness::read_file(path), kLine + std::string("\n"));
}

TEST(HashLog, ReadsAsEditorsAndOtherSystemsSaveIt) {
  EXPECT_EQ(must(parse_log("\xEF\xBB\xBF# note\r\n\r\n7\t00000000000000AB  FFFFFFFFFFFFFFFF\r\n")),
            Log{kEntry});
  EXPECT_EQ(must(parse_log(kLine)), Log{kEntry});
}

TEST(HashLog, DropsALastLineThatWasCutShort) {
  EXPECT_EQ(must(parse_log(kLine + std::string("\n8 00000000000000ab ffff"))), Log{kEntry});
}

TEST(HashLog, NamesTheLineThatIsWrong) {
  for (const char* line : {"8 ab cd\n", "-8 00000000000000ab 00000000000000ab\n", "seed = 1",
                           "8 00000000000000ab 00000000000000ab more\n"}) {
    EXPECT_THAT(message_of(parse_log(std::string("# note\n") + line)),
                HasSubstr("a.log:2: expected"));
  }
  EXPECT_THAT(message_of(parse_log(kLine + std::string("\n") + kLine)),
              HasSubstr("a.log:2: tick 7 comes after tick 7"));
}

TEST(Comparison, FindsTheFirstTickWithEitherHashDifferent) {
  const Log same = log_of({0, 1, 2, 3});
  Log other = same;
  EXPECT_EQ(first_bad_tick(same, other), -1);
  ++other[3].hashes.state;
  EXPECT_EQ(first_bad_tick(same, other), 3);
  ++other[2].hashes.grid;
  EXPECT_EQ(first_bad_tick(same, other), 2);
}

TEST(Comparison, AMissingTickFailsWhereverItIs) {
  const Log whole = log_of({0, 1, 2});
  EXPECT_EQ(first_bad_tick(whole, log_of({1, 2})), 0);
  EXPECT_EQ(first_bad_tick(log_of({0, 2}), whole), 1);
  EXPECT_EQ(first_bad_tick(whole, log_of({0, 1})), 2);
  EXPECT_EQ(first_bad_tick(log_of({0, 2}), log_of({0, 2})), 1);
  EXPECT_EQ(first_bad_tick(whole, {}), 0);
  EXPECT_EQ(first_bad_tick({}, {}), 0);
}

TEST(Comparison, TheOverlapForgivesALateStartButNotAGapOrNothingInCommon) {
  const auto in_overlap = [](Log a, Log b) {
    keep_overlap(a, b);
    return first_bad_tick(a, b);
  };
  EXPECT_EQ(in_overlap(log_of({0, 1, 2, 3}), log_of({2, 3, 4})), -1);
  EXPECT_EQ(in_overlap(log_of({0, 1, 2, 3}), log_of({1, 3})), 2);
  EXPECT_EQ(in_overlap(log_of({0, 1}), log_of({2, 3})), 0);
}

}  // namespace
}  // namespace phalanx::replay
