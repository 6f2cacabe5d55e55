#pragma once

#include <optional>
#include <vector>

#include "sim/rules/scenario.h"

namespace phalanx::cli {

// For each item of a list in one scenario, the index of the same thing in another.
using Indices = std::vector<std::optional<std::int32_t>>;

// What has become of a scenario's parts in an edited copy, whatever the edit did to their numbers.
// Teams and types are known by their names. So are the rest where they can be, and otherwise by
// what they are and where they stand.
struct Counterparts {
  Counterparts(const sim::Scenario& before, const sim::Scenario& after);

  Indices teams;
  Indices types;
  Indices regiments;
  Indices spawners;
  Indices obstacles;
};

}  // namespace phalanx::cli
