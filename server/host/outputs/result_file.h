#pragma once

#include <string>

#include "protocol/replay/error.h"

namespace phalanx::host {

// Replaces the file in one step, so that whoever waits for it never reads a part.
replay::Result<> write_result_file(const std::string& path, const std::string& document);

}  // namespace phalanx::host
