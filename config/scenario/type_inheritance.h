#pragma once

#include <tl/expected.hpp>

#include "config/reader/node.h"

namespace phalanx::config {

// Gives each type with an `extends` key all the keys of that other type which it lacks, at any
// depth, and likewise its presentation. A table that is set to false is dropped.
tl::expected<void, Diagnostic> extend_types(Node& root);

}  // namespace phalanx::config
