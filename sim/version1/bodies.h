#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/grid/grid.h"
#include "sim/kernels/kernels.h"
#include "sim/physics/body_rules.h"

namespace phalanx::sim::version1 {

// Up to kMaxGroupBodies bodies of one kind from one cell, or one giant. They share one list of
// candidates for contact.
struct BodyGroup {
  BodyRange bodies;
  std::int32_t kind = 0;
  Rect reach;                    // all that its bodies can cover in this tick
  const Block* block = nullptr;  // none for a giant
};

struct CellGroups {
  const BodyGroup* first = nullptr;
  std::uint32_t count = 0;
  bool has_giants = false;
};

// Some or all of a block's cells.
struct CellRun {
  Block* block = nullptr;
  std::span<const Cell> cells;
};

// One task's share of the bodies, which lie next to each other in every array.
struct alignas(64) BodyChunk {
  std::vector<CellRun> cell_runs;
  std::span<const Grid::Giant> giants;  // in a chunk without cells
  std::vector<BodyGroup> groups;
  BodyRange bodies;
  std::int32_t overhang_subcm = 0;
  bool moved = false;  // one of its bodies has had a velocity or taken a step in this tick
};

// The units of the blocks that are awake or on the fringe, copied into cell order for one tick of
// the solver so that neighbours are near in memory. The order never reaches a result.
class Bodies {
 public:
  void gather(const Grid& grid, const Units& units, std::span<const std::int32_t> kinds,
              const BodyRules& rules, const Kernels& kernels, Workers& workers);

  // Those to solve.
  std::span<BodyChunk> chunks() { return std::span(chunks_).first(awake_chunks_); }
  std::span<const BodyChunk> chunks() const { return std::span(chunks_).first(awake_chunks_); }
  // A body keeps to this box for the tick.
  Rect box(std::uint32_t body) const { return {low[body], high[body]}; }
  const CellGroups& groups_of_cell(std::size_t number) const { return cell_groups_[number]; }
  const BodyGroup& group_of_giant(Slot giant, const Grid& grid) const;
  // No body reaches further than this beyond the cells in which it is registered.
  std::int32_t overhang_subcm() const { return overhang_subcm_; }
  // A body that touches nothing, to make a list's length even.
  std::uint32_t nobody() const { return body_count_; }

  // By body, and padded.
  std::vector<Slot> slot;
  std::vector<Vec2> position;
  std::vector<Vec2> velocity;  // as the tick began
  std::vector<Vec2> predicted;
  std::vector<Vec2> next_predicted;
  std::vector<Vec2> low;
  std::vector<Vec2> high;
  // The last two before a pile narrowed them. Kept only in a tick that must search again.
  std::vector<Vec2> first_low;
  std::vector<Vec2> first_high;

 private:
  void plan_chunks(const Grid& grid);
  void add_block(Block& block);
  BodyChunk& open_chunk();
  void make_room();
  void list_groups(BodyChunk& chunk, const Grid& grid, const Units& units);
  void split_cell(BodyChunk& chunk, const CellRun& cell_run, std::size_t members, const Grid& grid,
                  const Units& units);
  void split_crowd(BodyChunk& chunk, BodyGroup crowd, const Units& units);
  void copy_motion(BodyChunk& chunk, const Units& units, const BodyRules& rules,
                   const Kernels& kernels);

  std::span<const std::int32_t> kinds_;  // by slot
  std::vector<BodyChunk> chunks_;  // the awake, the fringe's, then spares that keep their memory
  std::size_t first_giant_chunk_ = 0;
  std::size_t awake_chunks_ = 0;
  std::size_t used_chunks_ = 0;
  bool last_chunk_is_open_ = false;
  std::uint32_t body_count_ = 0;
  std::vector<CellGroups> cell_groups_;  // by the grid's cell numbers
  std::int32_t overhang_subcm_ = 0;
};

}  // namespace phalanx::sim::version1
