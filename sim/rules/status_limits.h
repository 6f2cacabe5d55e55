#pragma once

#include <algorithm>

#include "sim/rules/scenario.h"

namespace phalanx::sim {

// The most that a scenario's statuses together can make of one of a type's stats.
inline std::int32_t greatest_factor_milli(const Scenario& scenario, TypeId type,
                                          std::int32_t Status::*factor_milli, Range range) {
  std::int32_t greatest = kMilli;
  for (const Status& status : scenario.statuses) {
    const bool applies = status.types.empty() || std::ranges::count(status.types, type) > 0;
    if (!applies || status.*factor_milli <= kMilli) continue;
    for (std::int32_t stack = 0; stack < status.max_stacks; ++stack)
      greatest = range.nearest_to(std::int64_t{greatest} * (status.*factor_milli) / kMilli);
  }
  return greatest;
}

}  // namespace phalanx::sim
