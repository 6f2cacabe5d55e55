#pragma once

#include "protocol/replay/file.h"
#include "server/host/options.h"

namespace phalanx::host {

// Touches nothing, so that one mistyped path harms no other file and is found before the match.
replay::Result<> check_output_paths(const Options& options);

}  // namespace phalanx::host
