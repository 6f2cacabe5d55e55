#pragma once

#include <algorithm>
#include <span>

#include "sim/kernels/kernels.h"
#include "sim/state/table.h"

// The vocabulary of loops that run for every unit on every tick. Such a loop has no branches, so
// that it vectorises: its conditions are the numbers 0 and 1, and it only marks the rare cases, for
// its caller to handle one by one.
namespace phalanx::sim {

// One number for each unit of a batch.
using Lanes = BatchArray<std::int32_t>;

// By row, since the compiler cannot rule out that a 32-bit Slot wraps within a loop.
inline std::int32_t at(const Column& column, std::size_t row) { return column.values()[row]; }
inline Vec2 at(const Vec2Column& column, std::size_t row) {
  return {at(column.x, row), at(column.y, row)};
}

constexpr std::int32_t flag(bool condition) { return static_cast<std::int32_t>(condition); }
constexpr std::int32_t unless(std::int32_t condition) { return condition ^ 1; }
constexpr std::int32_t pick(std::int32_t condition, std::int32_t when_set, std::int32_t otherwise) {
  // By a mask, since GCC turns nested choices into branches that it cannot take out again.
  return otherwise ^ ((when_set ^ otherwise) & -condition);
}
constexpr Vec2 pick(std::int32_t condition, Vec2 when_set, Vec2 otherwise) {
  return {pick(condition, when_set.x, otherwise.x), pick(condition, when_set.y, otherwise.y)};
}

// Doubles have vector products and comparisons where 64-bit integers lack them. A sum of two
// products is exact below 2^53, with or without fused operations, and every use stays below that
// or only asks whether the sum is above a limit that does.
inline double wide_dot(Vec2 a, Vec2 b) {
  return static_cast<double>(a.x) * b.x + static_cast<double>(a.y) * b.y;
}
inline double wide_square(std::int32_t value) { return static_cast<double>(value) * value; }

// Calls visit(batch) for consecutive parts of at most kBatchSize rows.
template <class Visit>
void for_each_batch(SlotRange slots, const Visit& visit) {
  for (std::size_t first = slots.first; first < slots.last; first += kBatchSize)
    visit(SlotRange{first, std::min(slots.last, first + kBatchSize)});
}

// Calls visit(run) for each stretch of rows that have the same key.
template <class Key, class Visit>
void for_each_equal_run(std::span<const Key> keys, SlotRange slots, const Visit& visit) {
  constexpr std::size_t kStride = 32;
  const auto continues_for_a_stride = [&](std::size_t row) {
    Key differences = 0;
    for (std::size_t step = 0; step < kStride; ++step)
      differences |= static_cast<Key>(keys[row + step] ^ keys[row - 1]);
    return differences == 0;
  };
  for (std::size_t first = slots.first, last = 0; first < slots.last; first = last) {
    // An array equals itself moved by one exactly when all its elements are the same.
    if (keys[first] == keys[slots.last - 1] &&
        std::equal(keys.data() + first + 1, keys.data() + slots.last, keys.data() + first))
      return visit(SlotRange{first, slots.last});
    last = first + 1;
    while (last + kStride <= slots.last && keys[last] == keys[first] &&
           continues_for_a_stride(last))
      last += kStride;
    while (last < slots.last && keys[last] == keys[first]) ++last;
    visit(SlotRange{first, last});
  }
}

// Calls visit(unit, mark) for the units whose marks are not 0.
template <class Visit>
void for_each_marked(SlotRange run, const Lanes& marks, const Visit& visit) {
  // Listed first, since which units are marked is too hard to predict for a branch.
  BatchArray<std::uint32_t> lanes;
  std::size_t count = 0;
  for (std::uint32_t lane = 0; lane < run.size(); ++lane) {
    lanes[count] = lane;
    count += marks[lane] != 0 ? 1 : 0;
  }
  for (const std::uint32_t lane : std::span(lanes).first(count))
    visit(slot_at(run.first + lane), marks[lane]);
}

inline void fill_lanes(Lanes& lanes, SlotRange batch, SlotRange run, std::int32_t value) {
  std::fill_n(&lanes[run.first - batch.first], run.size(), value);
}

}  // namespace phalanx::sim
