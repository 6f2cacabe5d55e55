#pragma once

#include <string>
#include <tl/expected.hpp>

#include "config/reader/diagnostic.h"
#include "config/reader/node.h"

namespace phalanx::config {

// Applies one KEY=VALUE, making the tables on its way. The index one past an array's end appends.
tl::expected<void, Diagnostic> apply_override(const std::string& assignment, Node& root);

}  // namespace phalanx::config
