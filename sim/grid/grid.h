#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "sim/grid/cell.h"
#include "sim/parallel/workers.h"
#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// A square of cells. Only the occupied ones exist, in no useful order.
struct Block {
  Vec2 coordinates;
  std::vector<Cell> cells;
  std::vector<std::uint16_t> cell_numbers;  // row by row: a place in `cells` plus 1, or 0
  std::uint32_t first_cell = 0;             // the cells of all blocks before it in the list
  std::uint32_t members = 0;                // of all its cells

  // The solver's notes: see physics/sleep.h. The members of a settled block have not moved, and any
  // change of members unsettles it.
  bool settled = false;
  bool awake = true;
  bool on_fringe = false;
};

// The sparse index that the solver and the grid hash share. It is derived from the units' positions
// and never changes between updates, so any thread may read it.
class Grid {
 public:
  explicit Grid(const Scenario& scenario);

  // Moves only the bodies that have changed cells, and ends with the cells that a fresh grid would
  // have. Since the last update, rows may have been removed and appended.
  void update(const Units& units, Workers& workers);
  // Breaks the grid on purpose, for good.
  void drop_from_cell(Vec2 cell, Uid uid);

  // A giant is in every cell of its bounding square; any other body in its centre's alone.
  bool is_giant(TypeId type) const { return giant_bounds_subcm_[raw(type)] > 0; }

  struct Giant {
    Slot slot{};
    Rect cells;
  };
  // By slot.
  std::span<const Giant> giants() const { return giants_; }
  std::int32_t block_side_subcm() const { return cell_subcm_ << block_shift_; }

  Vec2 cell_at(Vec2 position) const {
    if (cell_shift_ >= 0) return {position.x >> cell_shift_, position.y >> cell_shift_};
    return {floor_divide(position.x, cell_subcm_), floor_divide(position.y, cell_subcm_)};
  }
  Rect cells_over(const Rect& area) const { return {cell_at(area.min), cell_at(area.max)}; }
  Rect area_of(Vec2 cell) const {
    const Vec2 corner{cell.x * cell_subcm_, cell.y * cell_subcm_};
    return {corner, corner + Vec2{cell_subcm_ - 1, cell_subcm_ - 1}};
  }
  Rect cells_of(const Block& block) const {
    const std::int32_t side = 1 << block_shift_;
    const Vec2 corner{block.coordinates.x * side, block.coordinates.y * side};
    return {corner, corner + Vec2{side - 1, side - 1}};
  }

  // Their order must never reach a result.
  std::span<const std::unique_ptr<Block>> blocks() const { return blocks_; }
  std::size_t cell_count() const { return cell_count_; }

  Block* find_block(Vec2 coordinates) const;
  Vec2 block_of(Vec2 cell) const { return {cell.x >> block_shift_, cell.y >> block_shift_}; }

  // Calls visit(block) for the others within so many blocks of this one.
  template <class Visit>
  void for_each_block_around(const Block& centre, std::int32_t rings, const Visit& visit) const {
    for (Vec2 step{0, -rings}; step.y <= rings; ++step.y) {
      for (step.x = -rings; step.x <= rings; ++step.x) {
        if (step == Vec2{}) continue;
        if (Block* block = find_block(centre.coordinates + step)) visit(*block);
      }
    }
  }

  // Calls visit(cell, number) for the occupied cells, in no useful order; the numbers are below
  // cell_count(). A block that is likely to hold some of them saves a look-up.
  template <class Visit>
  void for_each_cell_in(const Rect& cells, const Visit& visit,
                        const Block* likely = nullptr) const {
    const Rect span{block_of(cells.min), block_of(cells.max)};
    const std::int64_t span_blocks =
        std::int64_t{span.max.x - span.min.x + 1} * (span.max.y - span.min.y + 1);
    if (span_blocks > static_cast<std::int64_t>(blocks_.size())) {
      for (const auto& block : blocks_) {
        if (span.contains(block->coordinates)) visit_cells(*block, cells, visit);
      }
      return;
    }
    for (Vec2 at = span.min; at.y <= span.max.y; ++at.y) {
      for (at.x = span.min.x; at.x <= span.max.x; ++at.x) {
        const Block* block =
            likely != nullptr && likely->coordinates == at ? likely : find_block(at);
        if (block != nullptr) visit_cells(*block, cells, visit);
      }
    }
  }

  // Calls visit(slot) once for each unit whose body may reach into the area, and for others nearby,
  // in no useful order.
  template <class Visit>
  void for_each_unit_near(const Rect& area, const Units& units, const Visit& visit) const {
    const Rect cells = cells_over(area.grown(largest_ordinary_bound_subcm_));
    for_each_cell_in(cells, [&](const Cell& cell, std::size_t /*number*/) {
      for (const Member member : cell.members()) {
        const std::int32_t bound =
            giants_.empty() ? 0 : giant_bounds_subcm_[units.type[member.slot()]];
        // A giant counts in the first of its cells that the search covers.
        if (bound == 0 ||
            cell.coordinates() ==
                cells.nearest_to(cell_at(units.position[member.slot()] - Vec2{bound, bound}))) {
          visit(member.slot());
        }
      }
    });
  }

  // Calls visit(cell, place in block.cells) for the occupied among these cells of the block.
  template <class Visit>
  void for_each_occupied(const Block& block, Rect cells, const Visit& visit) const {
    const std::int32_t side = 1 << block_shift_;
    const Vec2 corner = cells_of(block).min;
    for (Vec2 cell = cells.min; cell.y <= cells.max.y; ++cell.y) {
      for (cell.x = cells.min.x; cell.x <= cells.max.x; ++cell.x) {
        const std::size_t number =
            block.cell_numbers[(cell.y - corner.y) * side + cell.x - corner.x];
        if (number != 0) visit(cell, number - 1);
      }
    }
  }

 private:
  // What one worker has taken out of the cells.
  struct alignas(64) Movers {
    std::vector<Member> of_block;
    std::vector<Member> pending;  // those who have left their blocks
  };

  bool note_removals(const Units& units, Workers& workers);
  void renumber_members(Block& block) const;
  void refile_members(Block& block, const Units& units, Movers& movers) const;
  void add_body(Member member, const Units& units);
  void move_giant(Giant& giant, const Units& units);
  void add_member(Block& block, Vec2 cell, Member member) const;
  void remove_member(Vec2 cell, Uid uid);
  void shrink();

  std::size_t place_in_block(Vec2 cell) const {
    const std::int32_t mask = (1 << block_shift_) - 1;
    return static_cast<std::size_t>((cell.y & mask) << block_shift_ | (cell.x & mask));
  }
  Block& find_or_add_block(Vec2 coordinates);
  void drop_cell(Block& block, std::size_t index) const;

  template <class Visit>
  void visit_cells(const Block& block, const Rect& cells, const Visit& visit) const {
    const Rect own = cells_of(block);
    for_each_occupied(block, {own.nearest_to(cells.min), own.nearest_to(cells.max)},
                      [&](Vec2 /*cell*/, std::size_t place) {
                        visit(block.cells[place], block.first_cell + place);
                      });
  }

  std::int32_t cell_subcm_;
  int cell_shift_;  // below 0 unless the cell size is a power of two
  int block_shift_;
  std::vector<std::int32_t> giant_bounds_subcm_;  // by type; 0 for an ordinary one
  std::int32_t largest_ordinary_bound_subcm_ = 0;

  std::unordered_map<std::uint64_t, Block*> block_map_;
  std::vector<std::unique_ptr<Block>> blocks_;
  std::size_t cell_count_ = 0;
  Block* last_block_ = nullptr;  // the next change is likely to be there too

  std::vector<std::int32_t> uids_;  // by slot, as of the last update
  std::vector<Slot> new_slots_;     // by old slot
  std::vector<Giant> giants_;
  std::vector<Movers> movers_;  // by worker
};

// Calls body(block, worker), taking so many blocks a task that sparse worlds are not all overhead.
template <class Body>
void for_each_block(const Grid& grid, Workers& workers, const Body& body) {
  const auto blocks = grid.blocks();
  const std::size_t tasks = std::min(blocks.size(), grid.cell_count() / 128 + 1);
  workers.for_each(tasks, [&](std::size_t task, std::size_t worker) {
    const std::size_t last = blocks.size() * (task + 1) / tasks;
    for (std::size_t index = blocks.size() * task / tasks; index < last; ++index) {
      body(*blocks[index], worker);
    }
  });
}

}  // namespace phalanx::sim
