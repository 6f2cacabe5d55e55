#include "sim/state/diff.h"

#include <algorithm>
#include <span>

namespace phalanx::sim {
namespace {

using Values = std::span<const std::int32_t>;

struct FieldPair {
  std::string name;
  Values a;
  Values b;
};

// The fields that either side has, the key first.
std::vector<FieldPair> pair_fields(const SnapshotTable& a, const SnapshotTable& b) {
  std::vector<FieldPair> fields;
  for (const SnapshotColumn& column : a.columns) fields.push_back({column.name, column.values, {}});
  for (const SnapshotColumn& column : b.columns) {
    const auto field = std::ranges::find(fields, column.name, &FieldPair::name);
    if (field == fields.end()) {
      fields.push_back({column.name, {}, column.values});
    } else {
      field->b = column.values;
    }
  }
  return fields;
}

std::int32_t value_or_zero(Values values, std::size_t row) {
  return row < values.size() ? values[row] : 0;
}

const SnapshotTable* table_named(const Snapshot& snapshot, const std::string& name) {
  const auto table = std::ranges::find(snapshot.tables, name, &SnapshotTable::name);
  return table == snapshot.tables.end() ? nullptr : &*table;
}

}  // namespace

std::vector<Difference> diff(const SnapshotTable& a, const SnapshotTable& b, std::size_t limit) {
  const std::vector<FieldPair> fields = pair_fields(a, b);
  if (fields.empty()) return {};
  const FieldPair& keys = fields.front();

  std::vector<Difference> found;
  std::size_t row_a = 0;
  std::size_t row_b = 0;
  while (found.size() < limit && (row_a < keys.a.size() || row_b < keys.b.size())) {
    if (row_b == keys.b.size() || (row_a < keys.a.size() && keys.a[row_a] < keys.b[row_b])) {
      found.push_back({a.name, keys.a[row_a], keys.name, keys.a[row_a], std::nullopt});
      ++row_a;
    } else if (row_a == keys.a.size() || keys.b[row_b] < keys.a[row_a]) {
      found.push_back({a.name, keys.b[row_b], keys.name, std::nullopt, keys.b[row_b]});
      ++row_b;
    } else {
      for (const FieldPair& field : fields) {
        const std::int32_t in_a = value_or_zero(field.a, row_a);
        const std::int32_t in_b = value_or_zero(field.b, row_b);
        if (in_a != in_b) found.push_back({a.name, keys.a[row_a], field.name, in_a, in_b});
      }
      ++row_a;
      ++row_b;
    }
  }
  found.resize(std::min(found.size(), limit));
  return found;
}

std::vector<Difference> diff(const Snapshot& a, const Snapshot& b, std::size_t limit) {
  std::vector<Difference> found;
  const auto add = [&](const SnapshotTable& in_a, const SnapshotTable& in_b) {
    const std::vector<Difference> more = diff(in_a, in_b, limit - found.size());
    found.insert(found.end(), more.begin(), more.end());
  };
  for (const SnapshotTable& in_a : a.tables) {
    const SnapshotTable empty{in_a.name, {}};
    const SnapshotTable* in_b = table_named(b, in_a.name);
    add(in_a, in_b != nullptr ? *in_b : empty);
  }
  for (const SnapshotTable& in_b : b.tables) {
    if (table_named(a, in_b.name) == nullptr) add({in_b.name, {}}, in_b);
  }
  return found;
}

}  // namespace phalanx::sim
