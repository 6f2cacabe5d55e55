#include "server/match/peers/narrowing.h"

#include <algorithm>
#include <cassert>

namespace phalanx::match {
namespace {

constexpr std::size_t kPartsPerTable = 64;
// Rows and UIDs in all. So many compress to well under the largest message that a peer may send.
constexpr std::size_t kMaxSuspectSize = 100'000;

// `keys` rise, and may repeat.
void split(std::int32_t table, std::span<const std::int32_t> keys, sim::Range all_keys,
           Partition& partition) {
  const std::size_t share = keys.size() / kPartsPerTable + 1;
  std::int32_t min_key = all_keys.min;
  std::size_t first = 0;
  for (std::size_t row = share; row < keys.size(); ++row) {
    if (row - first < share || keys[row] == keys[row - 1]) continue;
    partition.parts.push_back({table, min_key, keys[row] - 1});
    partition.sizes.push_back(row - first);
    min_key = keys[row];
    first = row;
  }
  partition.parts.push_back({table, min_key, all_keys.max});
  partition.sizes.push_back(keys.size() - first);
}

const sim::SnapshotTable* find_table(const sim::Snapshot& snapshot, const std::string& name) {
  const auto found = std::ranges::find(snapshot.tables, name, &sim::SnapshotTable::name);
  return found == snapshot.tables.end() ? nullptr : &*found;
}

// A column that was left out is all zeros.
std::vector<std::int32_t> column_of(const sim::SnapshotTable* table, const std::string& name) {
  if (table == nullptr || table->columns.empty()) return {};
  const auto found = std::ranges::find(table->columns, name, &sim::SnapshotColumn::name);
  if (found != table->columns.end()) return found->values;
  return std::vector<std::int32_t>(table->columns.front().values.size());
}

sim::SnapshotTable spliced_table(const sim::Table& ours, sim::Range keys,
                                 const sim::SnapshotTable* theirs) {
  const sim::SlotRange replaced = ours.slots_of(keys);
  sim::SnapshotTable table{ours.name()};
  for (const sim::Column* column : ours.columns()) {
    const auto before = column->values().first(replaced.first);
    const auto after = column->values().subspan(replaced.last);
    std::vector<std::int32_t> values = column_of(theirs, column->name());
    values.insert(values.begin(), before.begin(), before.end());
    values.insert(values.end(), after.begin(), after.end());
    if (table.columns.empty() || std::ranges::any_of(values, [](auto v) { return v != 0; })) {
      table.columns.push_back({column->name(), std::move(values)});
    }
  }
  return table;
}

void splice_cells(std::vector<sim::CellMembers>& cells, sim::Range band,
                  const std::vector<sim::CellMembers>& theirs) {
  const auto y_of = [](const sim::CellMembers& members) { return members.cell.y; };
  const auto gap = cells.erase(std::ranges::lower_bound(cells, band.min, {}, y_of),
                               std::ranges::upper_bound(cells, band.max, {}, y_of));
  cells.insert(gap, theirs.begin(), theirs.end());
}

}  // namespace

Partition partition(const sim::World& world) {
  Partition result;
  std::int32_t index = 0;
  for (const sim::Table* table : world.state().tables()) {
    split(index++, table->key().values(), sim::bounds::kIdOrNone, result);
  }
  std::vector<std::int32_t> y_of_each_uid;
  for (const sim::CellMembers& members : world.occupied_cells(sim::bounds::kWorld)) {
    y_of_each_uid.insert(y_of_each_uid.end(), members.uids.size(), members.cell.y);
  }
  split(wire::WorldPart::kGrid, y_of_each_uid, sim::bounds::kPositionSubcm, result);
  result.hashes = desync::hash_parts(world, result.parts);
  return result;
}

Suspects find_suspects(const Partition& ours, std::span<const std::uint64_t> their_hashes) {
  assert(their_hashes.size() == ours.hashes.size());
  Suspects suspects;
  std::size_t total_size = 0;
  std::size_t skipped_size = 0;  // of agreeing parts since the last suspect
  for (std::size_t i = 0; i < ours.parts.size(); ++i) {
    const wire::WorldPart& part = ours.parts[i];
    if (ours.hashes[i] == their_hashes[i]) {
      skipped_size += ours.sizes[i];
      continue;
    }
    const bool extends = !suspects.parts.empty() && suspects.parts.back().table == part.table;
    total_size += ours.sizes[i] + (extends ? skipped_size : 0);
    skipped_size = 0;
    if (!suspects.parts.empty() && total_size > kMaxSuspectSize) {
      suspects.is_complete = false;
      break;
    }
    if (extends) {
      suspects.parts.back().max_key = part.max_key;
    } else {
      suspects.parts.push_back(part);
    }
  }
  return suspects;
}

void splice(replay::DesyncSide& side, const sim::World& world,
            std::span<const wire::WorldPart> parts, const desync::Excerpt& theirs) {
  for (const wire::WorldPart& part : parts) {
    const sim::Range keys{part.min_key, part.max_key};
    if (part.table == wire::WorldPart::kGrid) {
      splice_cells(side.cells, keys, theirs.cells);
    } else if (side.state) {
      const sim::Table& ours = *world.state().tables()[part.table];
      auto& tables = side.state->tables;
      auto place = std::ranges::find(tables, ours.name(), &sim::SnapshotTable::name);
      if (place == tables.end()) place = tables.emplace(place);
      *place = spliced_table(ours, keys, find_table(theirs.rows, ours.name()));
    }
  }
}

}  // namespace phalanx::match
