#include "sim/state/snapshot.h"

#include <algorithm>
#include <functional>
#include <set>

namespace phalanx::sim {
namespace {

using Loaded = tl::expected<void, std::string>;

Loaded load_keys(const SnapshotColumn& keys, Table& table) {
  if (keys.name != table.key().name())
    return tl::make_unexpected("its first column is not the key");
  if (keys.values.size() > table.max_rows()) {
    return tl::unexpected("it has more than " + std::to_string(table.max_rows()) + " rows");
  }
  if (std::ranges::adjacent_find(keys.values, std::greater_equal{}) != keys.values.end() ||
      (!keys.values.empty() && keys.values.front() < bounds::kId.min)) {
    return tl::make_unexpected("its keys are not positive and rising");
  }
  table.insert_rows(keys.values);
  return {};
}

Loaded load_column(const SnapshotColumn& source, Table& table) {
  Column* column = table.find_column(source.name);
  if (column == nullptr) return tl::unexpected("it has the unknown field " + source.name);
  if (source.values.size() != table.size()) {
    return tl::unexpected(source.name + " has " + std::to_string(source.values.size()) +
                          " values for " + std::to_string(table.size()) + " rows");
  }
  std::ranges::copy(source.values, column->values().begin());
  return {};
}

// After loading, so that the zeros of a column that was left out are checked too.
Loaded check_column_bounds(const Column& column, const Table& table) {
  for (const Slot slot : table.slots()) {
    if (!column.bounds().contains(column[slot])) {
      return tl::unexpected(column.name() + " of " + table.key().name() + " " +
                            std::to_string(table.key()[slot]) +
                            " is out of bounds: " + std::to_string(column[slot]));
    }
  }
  return {};
}

Loaded load_table(const SnapshotTable& source, Table& table) {
  std::set<std::string_view> seen;
  for (const SnapshotColumn& column : source.columns) {
    if (!seen.insert(column.name).second) return tl::unexpected(column.name + " comes twice");
    auto loaded = seen.size() == 1 ? load_keys(column, table) : load_column(column, table);
    if (!loaded) return loaded;
  }
  for (const Column* column : table.columns()) {
    if (auto checked = check_column_bounds(*column, table); !checked) return checked;
  }
  return {};
}

}  // namespace

SnapshotTable copy_rows(const Table& table, Range keys) {
  const SlotRange slots = table.slots_of(keys);
  SnapshotTable copy{table.name(), {}};
  for (const Column* column : table.columns()) {
    const auto values = column->values().subspan(slots.first, slots.size());
    if (column == &table.key() || std::ranges::any_of(values, std::identity{})) {
      copy.columns.push_back({column->name(), {values.begin(), values.end()}});
    }
  }
  return copy;
}

Snapshot take_snapshot(const State& state) {
  Snapshot snapshot;
  for (const Table* table : state.tables()) {
    if (table->size() > 0) snapshot.tables.push_back(copy_rows(*table, bounds::kAny));
  }
  return snapshot;
}

tl::expected<void, std::string> load_snapshot(const Snapshot& snapshot, State& state) {
  std::vector<Table*> unfilled = state.tables();
  for (const SnapshotTable& source : snapshot.tables) {
    const auto table = std::ranges::find(unfilled, source.name, &Table::name);
    if (table == unfilled.end()) {
      return tl::unexpected("the snapshot's table " + source.name + " is unknown or comes twice");
    }
    if (auto loaded = load_table(source, **table); !loaded) {
      return tl::unexpected("the snapshot's table " + source.name + ": " + loaded.error());
    }
    unfilled.erase(table);
  }
  return {};
}

}  // namespace phalanx::sim
