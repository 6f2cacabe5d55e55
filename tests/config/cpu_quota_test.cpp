#include "config/cpu_quota.h"

#include <gtest/gtest.h>

#include <map>

#include "tests/end_to_end/harness/process.h"

namespace phalanx::config {
namespace {

std::optional<std::size_t> limit_with(const std::map<std::string, std::string>& files) {
  const harness::Scratch root;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(root.path(name)).parent_path());
    root.write(name, text);
  }
  return cpu_limit(root.path(""));
}

TEST(CpuQuota, IsNoneWhereNothingLimits) {
  EXPECT_EQ(limit_with({}), std::nullopt);
  EXPECT_EQ(limit_with({{"sys/fs/cgroup/cpu.max", "max 100000\n"}}), std::nullopt);
  EXPECT_EQ(limit_with({{"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                        {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}}),
            std::nullopt);
}

TEST(CpuQuota, RoundsUp) {
  EXPECT_EQ(limit_with({{"sys/fs/cgroup/cpu.max", "10000 100000\n"}}), 1U);
  EXPECT_EQ(limit_with({{"sys/fs/cgroup/cpu.max", "200000 100000\n"}}), 2U);
  EXPECT_EQ(limit_with({{"sys/fs/cgroup/cpu.max", "250000 100000\n"}}), 3U);
}

TEST(CpuQuota, IsTheTightestOfTheGroupAndItsAncestors) {
  EXPECT_EQ(limit_with({{"proc/self/cgroup", "0::/pod/app\n"},
                        {"sys/fs/cgroup/pod/cpu.max", "400000 100000\n"},
                        {"sys/fs/cgroup/pod/app/cpu.max", "800000 100000\n"}}),
            4U);
}

TEST(CpuQuota, IsFoundUnderCgroupV1) {
  EXPECT_EQ(limit_with({{"proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/app\n"},
                        {"sys/fs/cgroup/cpu/app/cpu.cfs_quota_us", "300000\n"},
                        {"sys/fs/cgroup/cpu/app/cpu.cfs_period_us", "100000\n"}}),
            3U);
}

TEST(CpuQuota, CountsTheAffinityMask) {
  EXPECT_EQ(limit_with({{"proc/self/status", "Name:\tx\nCpus_allowed:\t1,000000f0\n"},
                        {"sys/fs/cgroup/cpu.max", "800000 100000\n"}}),
            5U);
}

}  // namespace
}  // namespace phalanx::config
