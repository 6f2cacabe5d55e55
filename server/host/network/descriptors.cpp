#include "server/host/network/descriptors.h"

#include <sys/resource.h>

#include <algorithm>

namespace phalanx::host {

std::optional<std::string> fit_to_descriptors(ConnectionLimits& limits) {
  constexpr std::size_t kForFilesAndCalls = 48;
  constexpr std::size_t kReserved = kForFilesAndCalls + kMaxRefusedConnections;
  constexpr std::size_t kLeastSpare = 16;
  const std::size_t wanted = limits.max_connections + limits.max_http_connections;

  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return std::nullopt;
  const rlimit raised{std::clamp<rlim_t>(wanted + kReserved, files.rlim_cur, files.rlim_max),
                      files.rlim_max};
  const std::size_t allowed = (setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised : files).rlim_cur;
  const std::size_t spare = std::max(allowed, kReserved + kLeastSpare) - kReserved;
  if (spare >= wanted) return std::nullopt;

  for (std::size_t* limit : {&limits.max_connections, &limits.max_http_connections}) {
    *limit = std::max<std::size_t>(1, *limit * spare / wanted);
  }
  return "the system allows " + std::to_string(allowed) + " open files, and the limits need " +
         std::to_string(wanted + kReserved) + "; taking at most " +
         std::to_string(limits.max_connections) + " connections, and " +
         std::to_string(limits.max_http_connections) + " for HTTP";
}

}  // namespace phalanx::host
