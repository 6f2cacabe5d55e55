#pragma once

#include <optional>
#include <string>

#include "server/host/network/limits.h"

namespace phalanx::host {

// Raises the process's limit on open files to what the connections need. If the system allows too
// few, it lowers the limits on connections instead, so that probes and files still get one, and
// gives a warning.
std::optional<std::string> fit_to_descriptors(ConnectionLimits& limits);

}  // namespace phalanx::host
