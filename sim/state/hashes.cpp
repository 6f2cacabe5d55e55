#include "sim/state/hashes.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "sim/parallel/workers.h"
#include "sim/state/state_digests.h"
#include "sim/state/xxh3.h"

namespace phalanx::sim {
namespace {

constexpr std::size_t kRunsAtOnce = 8;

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

// A field at a time through several runs, since long stretches of one array are fetched fastest.
std::uint64_t hash_slots(const Table& table, SlotRange slots, Digest digest_of) {
  std::uint64_t sum = 0;
  for (std::size_t first = slots.first; first < slots.last;) {
    std::array<SlotRange, kRunsAtOnce> runs;
    std::array<std::int32_t, kRunsAtOnce> numbers;
    std::size_t count = 0;
    for (; count < runs.size() && first < slots.last; first = runs[count++].last) {
      runs[count] = {first, std::min(slots.last, start_of_run(table, first + 1))};
      numbers[count] = run_of(table.key().values()[first]);
    }
    for (const Column* column : table.columns()) {
      for (std::size_t run = 0; run < count; ++run) {
        const auto values = column->values().subspan(runs[run].first, runs[run].size());
        if (!is_all_zero(values)) sum += digest_of(values, column->hash_seed() + numbers[run]);
      }
    }
  }
  return sum;
}

}  // namespace

std::uint64_t hash_rows(const Table& table, Range keys) {
  return hash_slots(table, table.slots_of(keys), portable_digest);
}

std::uint64_t portable_digest(std::span<const std::int32_t> words, std::uint64_t seed) {
  return digest(words, seed);
}

std::uint64_t hash_state(const State& state, Workers& workers, Digest digest_of) {
  std::atomic<std::uint64_t> sum = 0;
  for (const Table* table : state.tables()) {
    constexpr std::size_t kTaskRows = kRunsAtOnce * kKeysPerDigest / 2;
    workers.for_each(
        (table->size() + kTaskRows - 1) / kTaskRows, [&](std::size_t task, std::size_t /*worker*/) {
          const SlotRange runs{start_of_run(*table, task * kTaskRows),
                               start_of_run(*table, (task + 1) * kTaskRows)};
          sum.fetch_add(hash_slots(*table, runs, digest_of), std::memory_order_relaxed);
        });
  }
  return sum;
}

}  // namespace phalanx::sim
