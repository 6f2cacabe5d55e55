#include <gmock/gmock.h>

#include <filesystem>

#include "config/reader/decimal.h"
#include "tests/config/loading.h"

namespace phalanx::config::test {
namespace {

TEST(Decimal, IsAllOfTheTextAndFinite) {
  EXPECT_EQ(parse_decimal("-12.5"), -12.5);
  EXPECT_EQ(parse_decimal(".5"), 0.5);
  EXPECT_EQ(parse_decimal("010."), 10);
  EXPECT_EQ(parse_decimal("0.1"), 0.1);
  EXPECT_EQ(parse_decimal("1.5e+3"), 1500);
  EXPECT_EQ(parse_decimal("1e3", Exponent::kRefused), std::nullopt);
  for (const char* text : {"", "-", ".", "+1", " 1", "1 ", "1,5", "1.2.3", "1-2", "1e", "1e999",
                           "nan", "inf", "0x10"}) {
    EXPECT_EQ(parse_decimal(text), std::nullopt) << text;
  }
}

// Both compile with GCC's and LLVM's newest libraries, so no build here would show them.
TEST(Sources, NeedNothingThatMicrosoftsOrApplesLibraryLacks) {
  const auto iterator_as_pointer = testing::ContainsRegex(
      R"(auto\* (const )?[a-z_]+ =[[:space:]]+std::(ranges::)?(find|find_if|[a-z]+_bound|m.._element)\()");
  const auto float_from_chars = testing::ContainsRegex(
      R"((double|float)&? [a-z_]+ = [^;]*;[^{}]*from_chars\(|from_chars\([^;]*chars_format)");
  for (const char* top : {"sim", "protocol", "config", "server", "client/capi", "client/cli"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
      if (entry.path().extension() != ".cpp" && entry.path().extension() != ".h") continue;
      const std::string text = text_of(entry.path());
      EXPECT_FALSE(testing::Value(text, iterator_as_pointer)) << entry.path();
      EXPECT_FALSE(text.find("from_chars(") != std::string::npos &&
                   testing::Value(text, float_from_chars))
          << entry.path();
    }
  }
}

}  // namespace
}  // namespace phalanx::config::test
