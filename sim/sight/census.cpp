#include "sim/sight/census.h"

#include <bit>

namespace phalanx::sim {
namespace {

constexpr std::uint32_t kNoPlace = ~0U;
constexpr std::uint32_t kPatchCells = 64;

std::uint64_t census_key(std::uint16_t side, Vec2 patch) {
  return std::uint64_t{side} << 32 | std::uint64_t{static_cast<std::uint16_t>(patch.x)} << 16 |
         static_cast<std::uint16_t>(patch.y);
}

// The bits of a patch's cells in these columns and rows, which lie from 0 to 7.
std::uint64_t bits_within(Vec2 first, Vec2 last) {
  const std::uint64_t row = (0xffU >> (7 - last.x)) & (0xffU << first.x);
  const std::uint64_t all = ~std::uint64_t{0};
  return row * 0x0101'0101'0101'0101 & (all >> 8 * (7 - last.y)) & (all << 8 * first.y);
}

std::uint32_t bits_below(std::uint64_t bits, std::uint32_t bit) {
  return static_cast<std::uint32_t>(std::popcount(bits & ((std::uint64_t{1} << bit) - 1)));
}

}  // namespace

void Census::mark_occupied(std::span<const std::int32_t> x, std::span<const std::int32_t> y,
                           std::span<const std::uint16_t> sides) {
  std::uint64_t last_key = ~std::uint64_t{0};
  std::uint32_t number = 0;
  for (std::size_t row = 0; row < sides.size(); ++row) {
    places_[row] = kNoPlace;
    if (sides[row] == kLeftOut) continue;
    const Vec2 cell{x[row] >> kCellShift, y[row] >> kCellShift};
    const Vec2 patch{cell.x >> kPatchShift, cell.y >> kPatchShift};
    if (const std::uint64_t key = census_key(sides[row], patch); key != last_key) {
      const auto [entry, is_new] =
          patch_numbers_.try_emplace(key, static_cast<std::uint32_t>(patches_.size()));
      if (is_new) patches_.push_back({.coordinates = patch, .side = sides[row]});
      last_key = key;
      number = entry->second;
    }
    const auto bit = static_cast<std::uint32_t>((cell.y & 7) * 8 + (cell.x & 7));
    patches_[number].occupied |= std::uint64_t{1} << bit;
    places_[row] = number * kPatchCells + bit;
  }
}

void Census::build(std::span<const std::int32_t> x, std::span<const std::int32_t> y,
                   std::span<const std::uint16_t> sides) {
  patch_numbers_.clear();
  patches_.clear();
  cells_.clear();
  for (std::vector<std::uint32_t>& numbers : by_side_) numbers.clear();
  places_.resize(sides.size());
  mark_occupied(x, y, sides);

  for (std::uint32_t number = 0; number < patches_.size(); ++number) {
    Patch& patch = patches_[number];
    patch.first_cell = static_cast<std::uint32_t>(cells_.size());
    cells_.resize(cells_.size() + std::popcount(patch.occupied), {.side = patch.side});
    by_side_.resize(std::max<std::size_t>(by_side_.size(), patch.side + 1U));
    extents_.resize(by_side_.size());
    const Rect own = Rect::around(patch.coordinates, 0);
    extents_[patch.side] = by_side_[patch.side].empty() ? own : extents_[patch.side].joined(own);
    by_side_[patch.side].push_back(number);
  }
  std::uint32_t last_place = kNoPlace;
  std::uint32_t last_cell = 0;
  for (std::uint32_t& place : places_) {
    if (place == kNoPlace) continue;
    if (place != last_place) {
      const Patch& patch = patches_[place / kPatchCells];
      last_cell = patch.first_cell + bits_below(patch.occupied, place % kPatchCells);
      last_place = place;
    }
    place = last_cell;
    ++cells_[place].count;
  }
  std::uint32_t total = 0;
  for (Cell& cell : cells_) {
    cell.first = total;
    total += cell.count;
    cell.count = 0;
  }
  members_.resize(total);
  for (std::uint32_t row = 0; row < places_.size(); ++row) {
    if (places_[row] == kNoPlace) continue;
    Cell& cell = cells_[places_[row]];
    const Rect point = Rect::around({x[row], y[row]}, 0);
    cell.box = cell.count == 0 ? point : cell.box.joined(point);
    members_[cell.first + cell.count++] = {point.min, row};
  }
}

void Census::gather(std::uint16_t side, Vec2 point, std::int32_t beyond_subcm,
                    std::int32_t reach_subcm, std::vector<NearCell>& found) const {
  if (!has_side(side)) return;
  const auto cell_of = [&](std::int64_t offset) {
    return Vec2{static_cast<std::int32_t>((point.x + offset) >> kCellShift),
                static_cast<std::int32_t>((point.y + offset) >> kCellShift)};
  };
  const Rect cells{cell_of(-reach_subcm), cell_of(reach_subcm)};
  const Rect wanted{{cells.min.x >> kPatchShift, cells.min.y >> kPatchShift},
                    {cells.max.x >> kPatchShift, cells.max.y >> kPatchShift}};
  const Rect& extent = extents_[side];
  if (!extent.overlaps(wanted)) return;
  const std::int64_t beyond_squared = beyond_subcm < 0 ? -1 : square(beyond_subcm);
  const auto gather_from = [&](const Patch& patch) {
    const Vec2 corner{patch.coordinates.x * 8, patch.coordinates.y * 8};
    const Rect own{{}, {7, 7}};
    std::uint64_t bits = patch.occupied & bits_within(own.nearest_to(cells.min - corner),
                                                      own.nearest_to(cells.max - corner));
    for (; bits != 0; bits &= bits - 1) {
      const Cell& cell =
          cells_[patch.first_cell + bits_below(patch.occupied, std::countr_zero(bits))];
      const std::int64_t gap_squared = length_squared(cell.box.nearest_to(point) - point);
      if (gap_squared > beyond_squared && gap_squared <= square(reach_subcm))
        found.push_back({gap_squared, &cell});
    }
  };
  const Rect span{extent.nearest_to(wanted.min), extent.nearest_to(wanted.max)};
  if (std::int64_t{span.max.x - span.min.x + 1} * (span.max.y - span.min.y + 1) >
      std::ssize(by_side_[side])) {
    for (const std::uint32_t number : by_side_[side]) {
      if (span.contains(patches_[number].coordinates)) gather_from(patches_[number]);
    }
    return;
  }
  for (Vec2 patch = span.min; patch.y <= span.max.y; ++patch.y) {
    for (patch.x = span.min.x; patch.x <= span.max.x; ++patch.x) {
      const auto entry = patch_numbers_.find(census_key(side, patch));
      if (entry != patch_numbers_.end()) gather_from(patches_[entry->second]);
    }
  }
}

void Census::sort_nearest_first(std::vector<NearCell>& cells) const {
  std::ranges::sort(cells, [&](const NearCell& a, const NearCell& b) {
    if (a.gap_squared != b.gap_squared) return a.gap_squared < b.gap_squared;
    return members_[a.cell->first].row < members_[b.cell->first].row;
  });
}

}  // namespace phalanx::sim
