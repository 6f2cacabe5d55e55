#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/state/snapshot.h"

namespace phalanx::sim {

// A row that one side lacks is one difference: in the key's field, with no value on that side.
struct Difference {
  std::string table;
  std::int32_t key = 0;  // the UID, in units and corpses
  std::string field;
  std::optional<std::int32_t> a;
  std::optional<std::int32_t> b;

  friend bool operator==(const Difference&, const Difference&) = default;
};

// The first `limit` differences by table, key and field. Safe on tables from any source: a column
// that is missing or short reads as zeros.
std::vector<Difference> diff(const SnapshotTable& a, const SnapshotTable& b, std::size_t limit);
std::vector<Difference> diff(const Snapshot& a, const Snapshot& b, std::size_t limit);

}  // namespace phalanx::sim
