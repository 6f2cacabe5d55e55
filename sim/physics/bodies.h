#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/kernels/pair_kernels.h"
#include "sim/math/box_tree.h"
#include "sim/physics/piles.h"
#include "sim/physics/solver.h"

namespace phalanx::sim {

// The bodies whose centres lie in one block, or in a band of a crowded block's rows.
struct Patch {
  Block* block = nullptr;
  Rect cells;
  bool is_whole_block = true;
  BodyRange bodies;
  Cover cover;
};

// One task's share of the patches, whose bodies lie next to each other in every array.
struct alignas(64) BodyChunk {
  std::size_t first_patch = 0;
  std::size_t patch_count = 0;
  BodyRange bodies;
  bool moved = false;  // one of its bodies has had a velocity or taken a step in this tick
};

// The units of the blocks that are awake or on the fringe, copied into cell order for one tick of
// the solver so that neighbours are near in memory. The order never reaches a result.
class Bodies {
 public:
  explicit Bodies(const SolverParts& parts);

  void gather(const Units& units, std::span<const std::int32_t> kinds, Workers& workers);

  // Those to solve.
  std::span<BodyChunk> chunks() { return std::span(chunks_).first(awake_chunks_); }
  std::span<const BodyChunk> chunks() const { return std::span(chunks_).first(awake_chunks_); }
  std::span<const Patch> patches_of(const BodyChunk& chunk) const {
    return std::span(patches_).subspan(chunk.first_patch, chunk.patch_count);
  }
  // A body's centre keeps to this box for the tick.
  Rect box(std::uint32_t body) const { return {low[body], high[body]}; }
  // And all of the body keeps to this one.
  Rect cover(std::uint32_t body) const { return {cover_low[body], cover_high[body]}; }

  // Calls visit(patch) for each whose bodies may reach into the area.
  template <class Visit>
  void for_each_patch_near(const Rect& area, const Visit& visit) const {
    patch_tree_.for_each_overlapping(area, [&](std::uint32_t patch) { visit(patches_[patch]); });
  }
  // Calls visit(cell, bodies) for the patch's cells whose bodies may reach into the area.
  template <class Visit>
  void for_each_cell_near(const Rect& area, const Patch& patch, const Visit& visit) const {
    const Rect cells = parts_.grid.cells_over(area.grown(patch.cover.overhang_subcm));
    if (!cells.overlaps(patch.cells)) return;
    const Block& block = *patch.block;
    parts_.grid.for_each_occupied(
        block, {patch.cells.nearest_to(cells.min), patch.cells.nearest_to(cells.max)},
        [&](Vec2 cell, std::size_t place) { visit(cell, cell_bodies_[block.first_cell + place]); });
  }

  // By body.
  std::vector<Slot> slot;
  std::vector<std::int32_t> kind;
  std::vector<std::int32_t> radius;  // with a margin for rounding; 0 if it touches no other body
  std::vector<Vec2> position;
  std::vector<Vec2> velocity;  // as the tick began
  std::vector<Vec2> predicted;
  std::vector<Vec2> next_predicted;
  std::vector<Vec2> low;
  std::vector<Vec2> high;
  std::vector<Vec2> cover_low;
  std::vector<Vec2> cover_high;

 private:
  // What the copy needs of a type, close together.
  struct TypeSize {
    std::int32_t radius_subcm = 0;  // with the margin
    std::int32_t touching_radius_subcm = 0;
    std::int32_t half_length_subcm = 0;
    std::int32_t allowance_subcm = 0;
    std::int32_t pile_square_subcm = 0;
    std::uint32_t most_in_cell = 0;  // without a pile
    bool is_giant = false;
  };

  struct WorkerScratch {
    PileCount piles;
    std::vector<BodyRange> crowded_cells;
  };

  void plan_chunks();
  void add_block(Block& block);
  void add_patch(const Patch& patch, std::uint32_t members);
  void make_room();
  void copy_patch(Patch& patch, const Units& units, WorkerScratch& scratch);
  void list_members(Patch& patch, const Units* if_giants, std::vector<BodyRange>& crowded_cells);
  bool copy_units(BodyRange bodies, const Units& units);
  void bury_piles(BodyRange of_cell, const Units& units, PileCount& piles);
  void start_motion(BodyChunk& chunk, Patch& patch);

  SolverParts parts_;
  std::vector<TypeSize> sizes_;
  std::span<const std::int32_t> kinds_;  // by slot
  std::vector<Patch> patches_;
  std::vector<BodyChunk> chunks_;  // the awake, then the fringe's
  std::size_t awake_chunks_ = 0;
  bool last_chunk_is_open_ = false;
  std::uint32_t body_count_ = 0;
  std::vector<BodyRange> cell_bodies_;  // by the grid's cell numbers
  std::vector<Rect> patch_reaches_;
  BoxTree patch_tree_;
  std::vector<WorkerScratch> scratch_;
};

}  // namespace phalanx::sim
