#include "config/cpu_quota.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <string>
#include <thread>

namespace phalanx::config {
namespace {

using CpuLimit = std::optional<std::size_t>;

CpuLimit tighter(CpuLimit a, CpuLimit b) {
  if (a && b) return std::min(a, b);
  return a ? a : b;
}

// What follows `marker` on the first line that has it.
std::string text_after(const std::filesystem::path& path, const std::string& marker) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (const std::size_t at = line.find(marker); at != std::string::npos) {
      return line.substr(at + marker.size());
    }
  }
  return {};
}

CpuLimit affinity_limit(const std::filesystem::path& root) {
  std::size_t cpus = 0;
  for (const char& digit : text_after(root / "proc/self/status", "Cpus_allowed:")) {
    unsigned nibble = 0;  // stays 0 for the blanks and commas between hex digits
    std::from_chars(&digit, &digit + 1, nibble, 16);
    cpus += std::popcount(nibble);
  }
  return cpus > 0 ? CpuLimit{cpus} : std::nullopt;
}

// "No limit" is "max" in cgroup v2 and -1 in v1.
CpuLimit quota_in(const std::filesystem::path& group) {
  std::int64_t quota_us = 0;
  std::int64_t period_us = 0;
  if (std::ifstream unified(group / "cpu.max"); unified) {
    unified >> quota_us >> period_us;
  } else {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota_us;
    std::ifstream(group / "cpu.cfs_period_us") >> period_us;
  }
  if (quota_us <= 0 || period_us <= 0) return std::nullopt;
  return static_cast<std::size_t>((quota_us - 1) / period_us + 1);
}

// Every ancestor's quota binds too, and a container may see its own group as the mount's root.
CpuLimit quota_along(std::filesystem::path group, const std::filesystem::path& membership) {
  CpuLimit limit = quota_in(group);
  for (const std::filesystem::path& child : membership.relative_path()) {
    group /= child;
    limit = tighter(limit, quota_in(group));
  }
  return limit;
}

}  // namespace

std::optional<std::size_t> cpu_quota(const std::filesystem::path& root) {
  const std::filesystem::path groups = root / "proc/self/cgroup";
  const std::filesystem::path mount = root / "sys/fs/cgroup";
  CpuLimit limit = quota_along(mount, text_after(groups, "0::"));
  for (const char* controller : {":cpu:", ":cpu,cpuacct:"}) {
    limit = tighter(limit, quota_along(mount / "cpu", text_after(groups, controller)));
  }
  return limit;
}

std::optional<std::size_t> cpu_limit(const std::filesystem::path& root) {
  return tighter(affinity_limit(root), cpu_quota(root));
}

std::size_t usable_cpus() {
  const std::size_t host_cpus = std::max(1U, std::thread::hardware_concurrency());
  return std::min(host_cpus, cpu_limit("/").value_or(host_cpus));
}

}  // namespace phalanx::config
