#include "tests/fuzz/targets/targets.h"

#include <gtest/gtest.h>

#include <filesystem>

namespace phalanx::fuzz {
namespace {

class FuzzTarget : public testing::TestWithParam<Target> {};

TEST_P(FuzzTarget, EverySeedGetsPastEveryCheck) {
  const std::vector<Bytes> seeds = GetParam().make_seeds();
  ASSERT_FALSE(seeds.empty());
  for (std::size_t index = 0; index < seeds.size(); ++index) {
    EXPECT_TRUE(GetParam().run(seeds[index])) << "seed " << index;
  }
}

TEST_P(FuzzTarget, GarbageIsRefused) { EXPECT_FALSE(GetParam().run(Bytes(100, 0xff))); }

TEST_P(FuzzTarget, NoPastFindingComesBack) {
  for (const auto& file : std::filesystem::directory_iterator("tests/fuzz/findings")) {
    if (!file.path().filename().string().starts_with(GetParam().name)) continue;
    EXPECT_NO_THROW(GetParam().run(read_file(file.path()))) << file.path();
  }
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::ValuesIn(all_targets()),
                         [](const auto& row) { return std::string(row.param.name); });

}  // namespace

// Otherwise the tests' names would hold addresses.
void PrintTo(const Target& target, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << target.name;
}

}  // namespace phalanx::fuzz
