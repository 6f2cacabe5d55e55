#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "sim/math/fixed.h"

namespace phalanx::sim {

// Bodies sorted into sides and into squares of 5.12 m, for searches at the range of sight. It is
// built whole from the bodies alone, so the squares may take part in a result: a search tries one
// or two bodies of each, and a crowd behind a wall costs no more than its area.
class Census {
 public:
  static constexpr int kCellShift = 17;
  static constexpr std::uint16_t kLeftOut = 0xffff;

  struct Member {
    Vec2 position;
    std::uint32_t row = 0;
  };
  struct Cell {
    Rect box;  // of its members' centres
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint16_t side = 0;
  };
  struct NearCell {
    std::int64_t gap_squared = 0;
    const Cell* cell = nullptr;
  };

  // By row: each body's position, and its side or kLeftOut.
  void build(std::span<const std::int32_t> x, std::span<const std::int32_t> y,
             std::span<const std::uint16_t> sides);

  // A census of the bodies in such an area has the same cells there as one of all bodies.
  static constexpr Rect whole_cells_over(const Rect& area) {
    constexpr std::int32_t kWithinCell = (1 << kCellShift) - 1;
    return {{area.min.x & ~kWithinCell, area.min.y & ~kWithinCell},
            {area.max.x | kWithinCell, area.max.y | kWithinCell}};
  }

  // In the order of their rows.
  std::span<const Member> members(const Cell& cell) const {
    return std::span(members_).subspan(cell.first, cell.count);
  }
  bool has_side(std::uint16_t side) const {
    return side < by_side_.size() && !by_side_[side].empty();
  }

  // Appends the side's cells that come within `reach` of the point, but not within `beyond`.
  void gather(std::uint16_t side, Vec2 point, std::int32_t beyond_subcm, std::int32_t reach_subcm,
              std::vector<NearCell>& found) const;

  // Calls visit(cell) for the cells of these sides within `reach_subcm`, nearest first, until it
  // returns false. It may lower the reach on the way.
  template <class Visit>
  void search(std::span<const std::uint16_t> sides, Vec2 point, const std::int32_t& reach_subcm,
              std::vector<NearCell>& scratch, const Visit& visit) const {
    // Most searches end in the first ring, and should not pay for listing the others.
    constexpr std::int32_t kFirstRingSubcm = 2 << kCellShift;
    for (std::int32_t beyond = -1; beyond < reach_subcm;) {
      const auto ring = static_cast<std::int32_t>(std::min<std::int64_t>(
          reach_subcm, std::max<std::int64_t>(kFirstRingSubcm, std::int64_t{2} * beyond)));
      scratch.clear();
      for (const std::uint16_t side : sides) gather(side, point, beyond, ring, scratch);
      sort_nearest_first(scratch);
      for (const NearCell& near_cell : scratch) {
        if (near_cell.gap_squared > square(reach_subcm) || !visit(*near_cell.cell)) return;
      }
      beyond = ring;
    }
  }

 private:
  static constexpr int kPatchShift = 3;

  // A square of 8 by 8 cells of one side, with a bit for each that is occupied.
  struct Patch {
    Vec2 coordinates;
    std::uint64_t occupied = 0;
    std::uint32_t first_cell = 0;
    std::uint16_t side = 0;
  };

  void sort_nearest_first(std::vector<NearCell>& cells) const;
  void mark_occupied(std::span<const std::int32_t> x, std::span<const std::int32_t> y,
                     std::span<const std::uint16_t> sides);

  std::unordered_map<std::uint64_t, std::uint32_t> patch_numbers_;
  std::vector<Patch> patches_;
  std::vector<std::vector<std::uint32_t>> by_side_;  // the patches' numbers
  std::vector<Rect> extents_;                        // by side, in patches
  std::vector<Cell> cells_;
  std::vector<Member> members_;
  std::vector<std::uint32_t> places_;  // by row: its patch and bit, and later its cell
};

}  // namespace phalanx::sim
