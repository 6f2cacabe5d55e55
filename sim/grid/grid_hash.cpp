#include "sim/grid/grid_hash.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <tuple>

#include "sim/state/xxh3.h"

namespace phalanx::sim {
namespace {

std::uint64_t digest_cell(const Cell& cell, std::span<std::int32_t> record) {
  std::size_t size = 0;
  record[size++] = cell.coordinates().x;
  record[size++] = cell.coordinates().y;
  for (const Member member : cell.members()) record[size++] = raw(member.uid());
  return digest(record.first(size), 0);
}

std::uint64_t hash_cell(const Cell& cell) {
  std::array<std::int32_t, 256> record;
  if (cell.members().size() + 2 <= record.size()) return digest_cell(cell, record);
  std::vector<std::int32_t> long_record(cell.members().size() + 2);
  return digest_cell(cell, long_record);
}

// Callers may pass any rectangle, such as one from a peer.
Rect within_world(const Rect& cells) {
  return {bounds::kWorld.nearest_to(cells.min), bounds::kWorld.nearest_to(cells.max)};
}

bool is_inverted(const Rect& cells) {
  return cells.min.x > cells.max.x || cells.min.y > cells.max.y;
}

}  // namespace

std::uint64_t hash_grid(const Grid& grid, Workers& workers) {
  std::atomic<std::uint64_t> sum = 0;
  for_each_block(grid, workers, [&](const Block& block, std::size_t /*worker*/) {
    std::uint64_t block_sum = 0;
    for (const Cell& cell : block.cells) block_sum += hash_cell(cell);
    sum.fetch_add(block_sum, std::memory_order_relaxed);
  });
  return sum;
}

std::uint64_t hash_cells(const Grid& grid, const Rect& cells) {
  if (is_inverted(cells)) return 0;
  std::uint64_t sum = 0;
  grid.for_each_cell_in(within_world(cells),
                        [&](const Cell& cell, std::size_t /*number*/) { sum += hash_cell(cell); });
  return sum;
}

std::vector<CellMembers> list_cells(const Grid& grid, const Rect& cells) {
  if (is_inverted(cells)) return {};
  std::vector<CellMembers> list;
  grid.for_each_cell_in(within_world(cells), [&](const Cell& cell, std::size_t /*number*/) {
    list.push_back({cell.coordinates(), {}});
    for (const Member member : cell.members()) list.back().uids.push_back(member.uid());
  });
  std::ranges::sort(list, [](const CellMembers& a, const CellMembers& b) {
    return std::tie(a.cell.y, a.cell.x) < std::tie(b.cell.y, b.cell.x);
  });
  return list;
}

}  // namespace phalanx::sim
