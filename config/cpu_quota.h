#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace phalanx::config {

// The tightest of this process's cgroups' CPU quotas, rounded up; none where there is none. `root`
// stands for the root of the file system.
std::optional<std::size_t> cpu_quota(const std::filesystem::path& root);
// The tighter of that and the affinity mask.
std::optional<std::size_t> cpu_limit(const std::filesystem::path& root);

// How many threads this process can keep busy. The standard library counts the host's CPUs alone.
std::size_t usable_cpus();

}  // namespace phalanx::config
