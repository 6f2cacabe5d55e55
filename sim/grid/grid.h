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
};

// The sparse index that the solver and the grid hash share. It is derived from the units' positions
// and never changes between builds, so any thread may read it.
class Grid {
 public:
  explicit Grid(const Scenario& scenario);

  void rebuild(const Units& units, Workers& workers);
  void clear();
  // Breaks the grid on purpose, until the next build.
  void drop_from_cell(Vec2 cell, Uid uid);

  // A giant is in every cell of its bounding square; any other body in its centre's alone.
  bool is_giant(TypeId type) const { return giant_bounds_subcm_[raw(type)] > 0; }
  bool has_giant_types() const { return has_giant_types_; }

  Vec2 cell_at(Vec2 position) const {
    if (cell_shift_ >= 0) return {position.x >> cell_shift_, position.y >> cell_shift_};
    return {floor_divide(position.x, cell_subcm_), floor_divide(position.y, cell_subcm_)};
  }
  Rect cells_over(const Rect& area) const { return {cell_at(area.min), cell_at(area.max)}; }

  // Their order must never reach a result.
  std::span<const std::unique_ptr<Block>> blocks() const { return blocks_; }
  std::size_t cell_count() const { return cell_count_; }

  // Calls visit(member), in UID order.
  template <class Visit>
  void for_each_body_in_cell(Vec2 cell, const Visit& visit) const {
    for_each_cell_in({cell, cell}, [&](const Cell& found, std::size_t /*number*/) {
      for (const Member member : found.members()) visit(member);
    });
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
            has_giant_types_ ? giant_bounds_subcm_[units.type[member.slot()]] : 0;
        // A giant counts in the first of its cells that the search covers.
        if (bound == 0 ||
            cell.coordinates() ==
                cells.nearest_to(cell_at(units.position[member.slot()] - Vec2{bound, bound}))) {
          visit(member.slot());
        }
      }
    });
  }

 private:
  struct PendingEntry {
    Vec2 cell;
    Member member;
  };

  // What one worker keeps while it registers bodies.
  struct alignas(64) Registrar {
    Block* last_block = nullptr;
    std::vector<PendingEntry> pending;
  };

  void begin_frame(Workers& workers);
  void register_bodies(const Units& units, Workers& workers);
  void register_entry(Vec2 cell, Member member, Registrar& registrar);
  void flush_pending();
  void finish_frame(Workers& workers);
  void shrink();

  Vec2 block_of(Vec2 cell) const { return {cell.x >> block_shift_, cell.y >> block_shift_}; }
  std::size_t place_in_block(Vec2 cell) const {
    const std::int32_t mask = (1 << block_shift_) - 1;
    return static_cast<std::size_t>((cell.y & mask) << block_shift_ | (cell.x & mask));
  }
  Block* find_block(Vec2 coordinates) const;
  Block& find_or_add_block(Vec2 coordinates);
  void drop_empty_cells(Block& block) const;

  template <class Visit>
  void visit_cells(const Block& block, const Rect& cells, const Visit& visit) const {
    const std::int32_t side = 1 << block_shift_;
    const Vec2 corner{block.coordinates.x * side, block.coordinates.y * side};
    const Rect own{corner, corner + Vec2{side - 1, side - 1}};
    const Vec2 first = own.nearest_to(cells.min) - corner;
    const Vec2 last = own.nearest_to(cells.max) - corner;
    for (std::int32_t y = first.y; y <= last.y; ++y) {
      for (std::int32_t x = first.x; x <= last.x; ++x) {
        const std::size_t number = block.cell_numbers[y * side + x];
        if (number != 0) visit(block.cells[number - 1], block.first_cell + number - 1);
      }
    }
  }

  std::int32_t cell_subcm_;
  int cell_shift_;  // below 0 unless the cell size is a power of two
  int block_shift_;
  std::vector<std::int32_t> giant_bounds_subcm_;  // by type; 0 for an ordinary one
  std::int32_t largest_ordinary_bound_subcm_ = 0;
  bool has_giant_types_ = false;

  std::unordered_map<std::uint64_t, Block*> block_map_;
  std::vector<std::unique_ptr<Block>> blocks_;
  std::size_t cell_count_ = 0;
  bool shared_registration_ = false;
  std::vector<Registrar> registrars_;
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
