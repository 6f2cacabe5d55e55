#include "sim/state/hashes.h"

#include <array>
#include <atomic>

#include "sim/parallel/workers.h"
#include "sim/state/xxh3.h"

namespace phalanx::sim {
namespace {

constexpr std::size_t kBatchRows = 128;

// Nonzero for each row that has any nonzero field in the group. Returns whether there is one.
bool find_used_rows(const FieldGroup& group, SlotRange rows, std::int32_t* __restrict used) {
  std::fill_n(used, rows.size(), 0);
  for (const Column* column : group.columns) {
    const std::int32_t* values = column->values().data() + rows.first;
    for (std::size_t row = 0; row < rows.size(); ++row) used[row] |= values[row];
  }
  std::int32_t any = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) any |= used[row];
  return any != 0;
}

// A record is the row's key and then the group's fields, in the order of their registration.
std::uint64_t hash_group(const Table& table, const FieldGroup& group, SlotRange rows) {
  const bool holds_key = group.columns.front() == &table.key();
  std::array<std::int32_t, kBatchRows> used;
  if (!holds_key && !find_used_rows(group, rows, used.data())) return 0;

  std::array<const std::int32_t*, kMaxGroupFields + 1> fields;
  std::size_t width = 0;
  if (!holds_key) fields[width++] = table.key().values().data() + rows.first;
  for (const Column* column : group.columns) fields[width++] = column->values().data() + rows.first;

  std::array<std::int32_t, kBatchRows*(kMaxGroupFields + 1)> records;
  for (std::size_t field = 0; field < width; ++field) {
    const std::int32_t* values = fields[field];
#pragma GCC unroll 8
    for (std::size_t row = 0; row < rows.size(); ++row) records[row * width + field] = values[row];
  }
  std::uint64_t sum = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (holds_key || used[row] != 0) sum += digest({&records[row * width], width}, group.hash_seed);
  }
  return sum;
}

std::uint64_t hash_slots(const Table& table, SlotRange slots) {
  std::uint64_t sum = 0;
  for (const FieldGroup& group : table.groups()) {
    for (std::size_t first = slots.first; first < slots.last; first += kBatchRows) {
      sum += hash_group(table, group, {first, std::min(slots.last, first + kBatchRows)});
    }
  }
  return sum;
}

}  // namespace

std::uint64_t hash_rows(const Table& table, Range keys) {
  return hash_slots(table, table.slots_of(keys));
}

std::uint64_t hash_state(const State& state, Workers& workers) {
  std::atomic<std::uint64_t> sum = 0;
  for (const Table* table : state.tables()) {
    for_each_chunk(workers, table->size(), [&](SlotRange slots, std::size_t /*worker*/) {
      sum.fetch_add(hash_slots(*table, slots), std::memory_order_relaxed);
    });
  }
  return sum;
}

}  // namespace phalanx::sim
