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

TEST(FuzzFindings, NoneComesBack) {
  for (const auto& file : std::filesystem::directory_iterator("tests/fuzz/findings")) {
    if (file.path().filename() == ".gitattributes") continue;
    int targets = 0;
    for (const Target& target : all_targets()) {
      if (!file.path().filename().string().starts_with(target.name)) continue;
      EXPECT_NO_THROW(target.run(read_file(file.path()))) << file.path();
      ++targets;
    }
    EXPECT_EQ(targets, 1) << file.path() << " must start with its target's name";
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
