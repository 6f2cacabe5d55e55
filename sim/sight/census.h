#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/math/fixed.h"
#include "sim/parallel/workers.h"

namespace phalanx::sim {

// Bodies sorted into sides and into squares of 5.12 m, for searches at the range of sight. It is
// built whole from the bodies alone, so the squares may take part in a result: a search tries one
// or two bodies of each, and a crowd behind a wall costs no more than its area.
class Census {
 public:
  static constexpr int kCellShift = 17;
  static constexpr std::uint16_t kLeftOut = 0xffff;
  // Most searches end this near, and should not pay for listing the cells beyond.
  static constexpr std::int32_t kFirstRingSubcm = 2 << kCellShift;

  struct Member {
    Vec2 position;
    std::uint32_t row = 0;
  };
  struct Cell {
    Rect box;  // of its members' centres
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t first_row = 0;
    std::uint16_t side = 0;
  };
  struct NearCell {
    std::int64_t gap_squared = 0;
    const Cell* cell = nullptr;
  };

  // By row: each body's position, and its side or kLeftOut. Workers take a side each.
  void build(std::span<const std::int32_t> x, std::span<const std::int32_t> y,
             std::span<const std::uint16_t> sides, Workers* workers = nullptr);

  // A census of the bodies in such an area has the same cells there as one of all bodies.
  static constexpr Rect whole_cells_over(const Rect& area) {
    constexpr std::int32_t kWithinCell = (1 << kCellShift) - 1;
    return {{area.min.x & ~kWithinCell, area.min.y & ~kWithinCell},
            {area.max.x | kWithinCell, area.max.y | kWithinCell}};
  }

  // In the order of their rows.
  std::span<const Member> members(const Cell& cell) const {
    return std::span(sides_[cell.side].members).subspan(cell.first, cell.count);
  }
  // The same, but only the first of a pile, so that a search in it does not cost its whole size.
  // Bodies of radius 6 cm or more never have so many in a square unless they overlap.
  std::span<const Member> members_to_search(const Cell& cell) const {
    constexpr std::uint32_t kMostSearched = 2'048;
    return members(cell).first(std::min(cell.count, kMostSearched));
  }
  bool has_side(std::uint16_t side) const {
    return side < sides_.size() && !sides_[side].cells.empty();
  }

  // Calls visit(cell) for the side's cells whose squares overlap the area.
  template <class Visit>
  void for_each_cell_over(std::uint16_t side, const Rect& area, const Visit& visit) const {
    if (!has_side(side) || !sides_[side].extent.overlaps(area)) return;
    const Side& own = sides_[side];
    const Rect cells{cell_at(own.extent.nearest_to(area.min)),
                     cell_at(own.extent.nearest_to(area.max))};
    const Rect span{patch_of(cells.min), patch_of(cells.max)};
    const auto visit_patch = [&](const Patch& patch) {
      for (std::uint64_t bits = patch.occupied & patch.bits_of(cells); bits != 0; bits &= bits - 1)
        visit(own.cells[patch.cell_numbers[std::countr_zero(bits)]]);
    };
    if (std::int64_t{span.max.x - span.min.x + 1} * (span.max.y - span.min.y + 1) >
        std::ssize(own.patches)) {
      for (const Patch& patch : own.patches) {
        if (span.contains(patch.coordinates)) visit_patch(patch);
      }
      return;
    }
    for (Vec2 patch = span.min; patch.y <= span.max.y; ++patch.y) {
      for (patch.x = span.min.x; patch.x <= span.max.x; ++patch.x) {
        const std::uint32_t number = own.table[own.place_of(patch)].number;
        if (number != kNoPatch) visit_patch(own.patches[number]);
      }
    }
  }

  // Calls visit(cell) for the cells of these sides within `reach_subcm`, nearest first, until it
  // returns false. It may lower the reach on the way. The first ring changes only the cost.
  template <class Visit>
  void search(std::span<const std::uint16_t> sides, Vec2 point, const std::int32_t& reach_subcm,
              std::vector<NearCell>& scratch, const Visit& visit,
              std::int32_t first_ring_subcm = kFirstRingSubcm) const {
    for (std::int32_t beyond = -1; beyond < reach_subcm;) {
      const auto ring = static_cast<std::int32_t>(std::min<std::int64_t>(
          reach_subcm, std::max<std::int64_t>(first_ring_subcm, std::int64_t{2} * beyond)));
      gather(sides, point, beyond, ring, scratch);
      for (std::size_t next = 0; next < scratch.size(); ++next) {
        put_in_order(scratch, next);
        if (scratch[next].gap_squared > square(reach_subcm) || !visit(*scratch[next].cell)) return;
      }
      beyond = ring;
    }
  }

 private:
  static constexpr int kPatchShift = 3;
  static constexpr std::uint32_t kNoPatch = ~0U;

  // A square of 8 by 8 cells.
  struct Patch {
    // Those of its cells that lie in a span of cells which it overlaps.
    std::uint64_t bits_of(const Rect& cells) const {
      const Vec2 corner{coordinates.x * 8, coordinates.y * 8};
      const Vec2 first = Rect{{}, {7, 7}}.nearest_to(cells.min - corner);
      const Vec2 last = Rect{{}, {7, 7}}.nearest_to(cells.max - corner);
      const std::uint64_t row = (0xffU >> (7 - last.x)) & (0xffU << first.x);
      const std::uint64_t all = ~std::uint64_t{0};
      return row * 0x0101'0101'0101'0101 & (all >> 8 * (7 - last.y)) & (all << 8 * first.y);
    }

    Vec2 coordinates;
    std::uint64_t occupied = 0;                    // a bit for each cell, row by row
    std::array<std::uint32_t, 64> cell_numbers{};  // by that bit
  };
  struct Entry {
    std::uint32_t key = 0x8000'8000;  // of no place in the world
    std::uint32_t number = kNoPatch;
  };
  struct alignas(64) Side {
    static constexpr std::uint32_t key_of(Vec2 square) {
      return static_cast<std::uint32_t>(square.x) << 16 | static_cast<std::uint16_t>(square.y);
    }
    // Where the table has the patch, or would put it.
    std::size_t place_of(Vec2 patch) const {
      const std::uint32_t key = key_of(patch);
      std::size_t place = key * 0x9e37'79b9U >> table_shift;
      while (table[place].key != key && table[place].number != kNoPatch)
        place = (place + 1) & (table.size() - 1);
      return place;
    }
    std::uint32_t add_patch(Vec2 coordinates);
    std::uint32_t find_or_add_cell(Vec2 cell, std::uint16_t side, std::size_t row);
    void index_patches(std::size_t room);
    void count_members(std::uint16_t side, const std::int32_t* x, const std::int32_t* y,
                       std::uint32_t* cell_by_row);
    void place_members(const std::int32_t* x, const std::int32_t* y,
                       const std::uint32_t* cell_by_row);

    std::vector<SlotRange> runs;  // of its rows
    std::vector<Entry> table;     // of its patches, by open addressing
    int table_shift = 0;
    std::vector<Patch> patches;
    std::vector<Cell> cells;
    std::vector<Member> members;
    Rect extent;  // of their centres
  };

  static constexpr Vec2 cell_at(Vec2 point) {
    return {point.x >> kCellShift, point.y >> kCellShift};
  }
  static constexpr Vec2 patch_of(Vec2 cell) {
    return {cell.x >> kPatchShift, cell.y >> kPatchShift};
  }

  // Lists the cells that come within `reach` of the point, but not within `beyond`.
  void gather(std::span<const std::uint16_t> sides, Vec2 point, std::int32_t beyond_subcm,
              std::int32_t reach_subcm, std::vector<NearCell>& found) const;

  // Brings the nearest of the cells from `next` on to that place. Call it for each place in turn.
  static void put_in_order(std::span<NearCell> cells, std::size_t next);

  std::vector<Side> sides_;
  std::vector<std::uint32_t> cell_by_row_;
};

}  // namespace phalanx::sim
