#include "sim/sight/census.h"

#include <tuple>

#include "sim/kernels/lanes.h"

namespace phalanx::sim {
namespace {

// So sparse that a look-up nearly always ends at its first place.
constexpr std::size_t kTablePlacesPerPatch = 8;

}  // namespace

void Census::Side::index_patches(std::size_t room) {
  table.assign(std::bit_ceil((room + 1) * kTablePlacesPerPatch), {});
  table_shift = 32 - std::countr_zero(table.size());
  for (std::uint32_t number = 0; number < patches.size(); ++number)
    table[place_of(patches[number].coordinates)] = {key_of(patches[number].coordinates), number};
}

std::uint32_t Census::Side::add_patch(Vec2 coordinates) {
  const auto number = static_cast<std::uint32_t>(patches.size());
  table[place_of(coordinates)] = {key_of(coordinates), number};
  patches.push_back({.coordinates = coordinates});
  if (patches.size() * kTablePlacesPerPatch > table.size()) index_patches(patches.size());
  return number;
}

std::uint32_t Census::Side::find_or_add_cell(Vec2 cell, std::uint16_t side, std::size_t row) {
  const std::uint32_t number = table[place_of(patch_of(cell))].number;
  Patch& patch = patches[number != kNoPatch ? number : add_patch(patch_of(cell))];
  const int bit = (cell.y & 7) * 8 + (cell.x & 7);
  if ((patch.occupied >> bit & 1) == 0) {
    patch.occupied |= std::uint64_t{1} << bit;
    patch.cell_numbers[bit] = static_cast<std::uint32_t>(cells.size());
    cells.push_back({.first_row = static_cast<std::uint32_t>(row), .side = side});
  }
  return patch.cell_numbers[bit];
}

void Census::Side::count_members(std::uint16_t side, const std::int32_t* x, const std::int32_t* y,
                                 std::uint32_t* cell_by_row) {
  const std::size_t patches_before = patches.size();
  patches.clear();
  cells.clear();
  index_patches(patches_before);
  // Rows that lie together are near each other, so the last cells of 16 by 16 are worth keeping.
  std::array<Entry, 256> recent;
  for (const SlotRange run : runs) {
    for (std::size_t row = run.first; row < run.last; ++row) {
      const Vec2 cell = cell_at({x[row], y[row]});
      Entry& known = recent[(cell.y & 15) << 4 | (cell.x & 15)];
      if (known.key != key_of(cell)) [[unlikely]]
        known = {key_of(cell), find_or_add_cell(cell, side, row)};
      ++cells[cell_by_row[row] = known.number].count;
    }
  }
}

void Census::Side::place_members(const std::int32_t* x, const std::int32_t* y,
                                 const std::uint32_t* cell_by_row) {
  std::uint32_t total = 0;
  for (Cell& cell : cells) {
    cell.first = total;
    total += cell.count;
  }
  members.resize(total);
  // Each cell's `first` runs through its members, and is put back afterwards.
  for (const SlotRange run : runs) {
    for (std::size_t row = run.first; row < run.last; ++row) {
      members[cells[cell_by_row[row]].first++] = {{x[row], y[row]},
                                                  static_cast<std::uint32_t>(row)};
    }
  }
  if (total > 0) extent = Rect::around(members.front().position, 0);
  for (Cell& cell : cells) {
    cell.first -= cell.count;
    Rect box = Rect::around(members[cell.first].position, 0);
    for (const Member& member : std::span(members).subspan(cell.first, cell.count))
      box = box.joined({member.position, member.position});
    cell.box = box;
    extent = extent.joined(box);
  }
}

void Census::build(std::span<const std::int32_t> x, std::span<const std::int32_t> y,
                   std::span<const std::uint16_t> sides, Workers* workers) {
  for (Side& side : sides_) side.runs.clear();
  for_each_equal_run(sides, {0, sides.size()}, [&](SlotRange run) {
    const std::uint16_t side = sides[run.first];
    if (side == kLeftOut) return;
    if (side >= sides_.size()) sides_.resize(side + 1U);
    sides_[side].runs.push_back(run);
  });
  cell_by_row_.resize(sides.size());
  const auto build_side = [&](std::size_t side, std::size_t /*worker*/) {
    sides_[side].count_members(static_cast<std::uint16_t>(side), x.data(), y.data(),
                               cell_by_row_.data());
    sides_[side].place_members(x.data(), y.data(), cell_by_row_.data());
  };
  if (workers != nullptr) return workers->for_each(sides_.size(), build_side);
  for (std::size_t side = 0; side < sides_.size(); ++side) build_side(side, 0);
}

void Census::gather(std::span<const std::uint16_t> sides, Vec2 point, std::int32_t beyond_subcm,
                    std::int32_t reach_subcm, std::vector<NearCell>& found) const {
  // No two points of the world are further apart along an axis.
  const Rect area = Rect::around(point, std::min(reach_subcm, 2 * bounds::kPositionSubcm.max));
  const std::int64_t beyond_squared = beyond_subcm < 0 ? -1 : square(beyond_subcm);
  found.clear();
  std::size_t count = 0;
  for (const std::uint16_t side : sides) {
    for_each_cell_over(side, area, [&](const Cell& cell) {
      const Vec2 gap{std::max({cell.box.min.x - point.x, point.x - cell.box.max.x, 0}),
                     std::max({cell.box.min.y - point.y, point.y - cell.box.max.y, 0})};
      const std::int64_t gap_squared = length_squared(gap);
      // Which of them count is too hard to predict for a branch.
      found.emplace_back();
      found[count] = {gap_squared, &cell};
      count += flag(gap_squared > beyond_squared) & flag(gap_squared <= square(reach_subcm));
    });
  }
  found.resize(count);
}

// Most searches end after a cell or two, so those are picked out before the rest are sorted.
void Census::put_in_order(std::span<NearCell> cells, std::size_t next) {
  constexpr std::size_t kPickedOut = 4;
  const auto is_nearer = [](const NearCell& a, const NearCell& b) {
    return std::tie(a.gap_squared, a.cell->first_row) < std::tie(b.gap_squared, b.cell->first_row);
  };
  if (next == kPickedOut) std::ranges::sort(cells.subspan(next), is_nearer);
  if (next >= kPickedOut) return;
  std::size_t nearest = next;
  std::int64_t least_squared = cells[next].gap_squared;
  for (std::size_t other = next + 1; other < cells.size(); ++other) {
    const std::int64_t gap_squared = cells[other].gap_squared;
    if (gap_squared == least_squared && is_nearer(cells[other], cells[nearest])) [[unlikely]]
      nearest = other;
    nearest += (other - nearest) * flag(gap_squared < least_squared);
    least_squared = std::min(least_squared, gap_squared);
  }
  std::swap(cells[next], cells[nearest]);
}

}  // namespace phalanx::sim
