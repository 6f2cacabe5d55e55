#include "sim/state/hashes.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "sim/parallel/workers.h"
#include "sim/state/xxh3.h"

namespace phalanx::sim {
namespace {

std::int32_t run_of(std::int32_t key) { return key / kKeysPerDigest; }

// The first row from `row` on that starts a run.
std::size_t start_of_run(const Table& table, std::size_t row) {
  if (row == 0 || row >= table.size()) return std::min(row, table.size());
  const std::span<const std::int32_t> keys = table.key().values();
  const std::int32_t last_key = run_of(keys[row - 1]) * kKeysPerDigest + (kKeysPerDigest - 1);
  const std::span<const std::int32_t> next =
      keys.subspan(row, std::min<std::size_t>(kKeysPerDigest, keys.size() - row));
  return row + (std::ranges::upper_bound(next, last_key) - next.begin());
}

bool is_all_zero(std::span<const std::int32_t> values) {
  static constexpr std::array<std::int32_t, kKeysPerDigest> kZeros{};
  return std::memcmp(values.data(), kZeros.data(), values.size_bytes()) == 0;
}

// A field at a time, which reads each array straight through.
std::uint64_t hash_slots(const Table& table, SlotRange slots) {
  std::uint64_t sum = 0;
  for (std::size_t first = slots.first, last = 0; first < slots.last; first = last) {
    last = std::min(slots.last, start_of_run(table, first + 1));
    const std::int32_t run = run_of(table.key().values()[first]);
    for (const Column* column : table.columns()) {
      const std::span<const std::int32_t> values = column->values().subspan(first, last - first);
      if (!is_all_zero(values)) sum += digest(values, column->hash_seed() + run);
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
      const SlotRange runs{start_of_run(*table, slots.first), start_of_run(*table, slots.last)};
      sum.fetch_add(hash_slots(*table, runs), std::memory_order_relaxed);
    });
  }
  return sum;
}

}  // namespace phalanx::sim
