#pragma once

#include "config/reader/value.h"
#include "protocol/frames/presentation.h"
#include "sim/rules/scenario.h"

namespace phalanx::config {

// Reads the [presentation] table. docs/presentation.md lists its keys.
frames::Presentation read_presentation(const Value& root, const sim::Scenario& scenario);

}  // namespace phalanx::config
