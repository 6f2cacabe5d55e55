#pragma once

#include <cstdint>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "sim/state/tables.h"

namespace phalanx::sim {

struct SnapshotColumn {
  std::string name;
  std::vector<std::int32_t> values;

  friend bool operator==(const SnapshotColumn&, const SnapshotColumn&) = default;
};

// The first column is the key. A column of nothing but zeros is left out.
struct SnapshotTable {
  std::string name;
  std::vector<SnapshotColumn> columns;

  friend bool operator==(const SnapshotTable&, const SnapshotTable&) = default;
};

// A copy of every registered field, which describes itself and may cross threads. An empty table
// is left out.
struct Snapshot {
  std::vector<SnapshotTable> tables;

  friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

Snapshot take_snapshot(const State& state);

// Just the rows whose keys lie in `keys`.
SnapshotTable copy_rows(const Table& table, Range keys);

// Fills an empty state, checking names, lengths, key order and each field's bounds.
tl::expected<void, std::string> load_snapshot(const Snapshot& snapshot, State& state);

}  // namespace phalanx::sim
