#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/replay/desync_bundle.h"
#include "sim/state/diff.h"

namespace phalanx::replay {

struct CellDifference {
  sim::Vec2 cell;
  std::vector<sim::Uid> a;
  std::vector<sim::Uid> b;
};

// How two worlds of one tick differ.
struct Explanation {
  std::vector<sim::Difference> fields;  // the first ones, by table, key and field
  bool more_fields = false;
  std::optional<CellDifference> members;  // the first cell whose UIDs differ
  // Where the first field's row lies, if it has a position; or else the cell of `members`.
  std::optional<sim::Vec2> cell;
};

// Compares what both sides have: states, cells, or neither.
Explanation explain(const DesyncSide& a, const DesyncSide& b, const sim::Scenario& scenario,
                    std::size_t max_fields);

}  // namespace phalanx::replay
