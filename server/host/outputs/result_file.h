#pragma once

#include <string>

#include "protocol/replay/error.h"

namespace phalanx::host {

// For the start, so that a mistake does not wait for the end of the match. It changes nothing.
replay::Result<> check_result_path(const std::string& path);

// Replaces the file in one step, so that whoever waits for it never reads a part.
replay::Result<> write_result_file(const std::string& path, const std::string& document);

}  // namespace phalanx::host
