#pragma once

#include <string>

#include "sim/extension/extension.h"

namespace phalanx::cli {

// A JSON Schema (draft 7) of scenario files, with the keys of these extensions. It passes whatever
// the loader can pass, and so also a file that is only meant to be included.
std::string scenario_schema(const sim::Extensions& extensions);

}  // namespace phalanx::cli
