#include "sim/physics/bodies.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdlib>
#include <utility>

#include "sim/kernels/prefetch.h"

namespace phalanx::sim {
namespace {

// Small enough for a chunk's arrays to stay in the core's own cache.
constexpr std::uint32_t kChunkBodies = 1'024;
// A fuller block is cut into bands, so that several threads can share it.
constexpr std::uint32_t kMostPatchBodies = 4'096;
constexpr std::size_t kCellsFetchedAhead = 8;
// The capsules' kernel places a shaft to within a few 16,384ths of the two bodies' bounds.
constexpr int kRoundingShift = 10;

}  // namespace

Bodies::Bodies(const SolverParts& parts) : parts_(parts) {
  for (const UnitType& type : parts.scenario.types) {
    const auto index = static_cast<std::int32_t>(sizes_.size());
    const std::int32_t with_margin = type.radius_subcm + (type.bound_subcm() >> kRoundingShift) + 1;
    sizes_.push_back({with_margin, type.layers == 0 ? 0 : with_margin, type.half_length_subcm,
                      parts.rules.limits(index).allowance_subcm, pile_square_subcm(type),
                      most_in_cell_without_pile(pile_square_subcm(type),
                                                bounds::cm(parts.scenario.grid.cell_size_cm)),
                      parts.grid.is_giant(TypeId{index})});
  }
}

void Bodies::gather(const Units& units, std::span<const std::int32_t> kinds, Workers& workers) {
  assert(kinds.size() == units.size());
  kinds_ = kinds;
  plan_chunks();
  make_room();
  scratch_.resize(workers.count());
  workers.for_each(chunks_.size(), [&](std::size_t index, std::size_t worker) {
    BodyChunk& chunk = chunks_[index];
    [[maybe_unused]] const std::uint32_t places = std::exchange(chunk.bodies.count, 0);
    for (std::size_t patch = chunk.first_patch; patch < chunk.first_patch + chunk.patch_count;
         ++patch) {
      patches_[patch].bodies.first = chunk.bodies.last();
      copy_patch(patches_[patch], units, scratch_[worker]);
      start_motion(chunk, patches_[patch]);
      chunk.bodies.count += patches_[patch].bodies.count;
      patch_reaches_[patch] = patches_[patch].cover.reach;
    }
    assert(chunk.bodies.count <= places);
    if (index < awake_chunks_) return;
    std::copy_n(predicted.data() + chunk.bodies.first, chunk.bodies.count,
                next_predicted.data() + chunk.bodies.first);
  });
  patch_tree_.build(patch_reaches_);
}

void Bodies::plan_chunks() {
  patches_.clear();
  chunks_.clear();
  body_count_ = 0;
  last_chunk_is_open_ = false;
  for (const auto& block : parts_.grid.blocks()) {
    if (block->awake) add_block(*block);
  }
  awake_chunks_ = chunks_.size();
  last_chunk_is_open_ = false;
  for (const auto& block : parts_.grid.blocks()) {
    if (block->on_fringe) add_block(*block);
  }
}

void Bodies::add_block(Block& block) {
  const Rect cells = parts_.grid.cells_of(block);
  if (block.members <= kMostPatchBodies) return add_patch({&block, cells}, block.members);

  std::array<std::uint32_t, bounds::kBlockCells.max> in_row{};
  for (const Cell& cell : block.cells)
    in_row[cell.coordinates().y - cells.min.y] += static_cast<std::uint32_t>(cell.members().size());
  Rect band = cells;
  std::uint32_t members = 0;
  for (band.max.y = cells.min.y; band.max.y <= cells.max.y; ++band.max.y) {
    members += in_row[band.max.y - cells.min.y];
    if (members < kMostPatchBodies / 2 && band.max.y < cells.max.y) continue;
    add_patch({&block, band, false}, std::exchange(members, 0));
    band.min.y = band.max.y + 1;
  }
}

// Sets aside a place for every member, though a giant takes only that of its centre's cell.
void Bodies::add_patch(const Patch& patch, std::uint32_t members) {
  if (!last_chunk_is_open_) chunks_.push_back({patches_.size(), 0, {body_count_, 0}});
  patches_.push_back(patch);
  BodyChunk& chunk = chunks_.back();
  ++chunk.patch_count;
  chunk.bodies.count += members;
  body_count_ += members;
  last_chunk_is_open_ = chunk.bodies.count < kChunkBodies;
}

void Bodies::make_room() {
  cell_bodies_.resize(parts_.grid.cell_count());
  patch_reaches_.resize(patches_.size());
  if (slot.size() >= body_count_) return;
  slot.resize(body_count_);
  kind.resize(body_count_);
  radius.resize(body_count_);
  for (auto* array :
       {&position, &velocity, &predicted, &next_predicted, &low, &high, &cover_low, &cover_high})
    array->resize(body_count_);
}

// Few patches have a giant, so the others are spared the look at each member's type.
void Bodies::copy_patch(Patch& patch, const Units& units, WorkerScratch& scratch) {
  list_members(patch, nullptr, scratch.crowded_cells);
  if (copy_units(patch.bodies, units)) {
    list_members(patch, &units, scratch.crowded_cells);
    copy_units(patch.bodies, units);
  }
  for (const BodyRange of_cell : scratch.crowded_cells) {
    if (of_cell.count > sizes_[type_of_kind(kind[of_cell.first])].most_in_cell)
      bury_piles(of_cell, units, scratch.piles);
  }
}

// Given the units, it lists a giant only in the cell of its centre.
void Bodies::list_members(Patch& patch, const Units* if_giants,
                          std::vector<BodyRange>& crowded_cells) {
  const Grid& grid = parts_.grid;
  std::uint32_t next = patch.bodies.first;
  crowded_cells.clear();
  const auto add_cell = [&](const Cell& cell, std::size_t number) {
    prefetch(&cell, kCellsFetchedAhead * sizeof cell);
    prefetch(&cell, kCellsFetchedAhead * sizeof cell + kCacheLineBytes);
    const std::uint32_t first = next;
    for (const Member member : cell.members()) {
      if (if_giants == nullptr || !grid.is_giant(if_giants->type_of(member.slot())) ||
          grid.cell_at(if_giants->position[member.slot()]) == cell.coordinates())
        slot[next++] = member.slot();
    }
    cell_bodies_[number] = {first, next - first};
    if (next - first > kMostCapsulesInSquare) crowded_cells.push_back(cell_bodies_[number]);
  };
  if (patch.is_whole_block) {
    std::size_t number = patch.block->first_cell;
    for (const Cell& cell : patch.block->cells) add_cell(cell, number++);
  } else {
    grid.for_each_cell_in(patch.cells, add_cell, patch.block);
  }
  patch.bodies.count = next - patch.bodies.first;
}

// Leaves in `low` and `cover_low` what the kernels of start_motion want there. Returns whether any
// is a giant.
bool Bodies::copy_units(BodyRange bodies, const Units& units) {
  for (std::uint32_t body = bodies.first, last = bodies.last(); body < last; ++body) {
    const Slot unit = slot[body];
    kind[body] = kinds_[raw(unit)];
    position[body] = units.position[unit];
    velocity[body] = units.velocity[unit];
  }
  bool any_giant = false;
  for (std::uint32_t body = bodies.first, last = bodies.last(); body < last; ++body) {
    const TypeSize& size = sizes_[type_of_kind(kind[body])];
    Vec2 extent{size.radius_subcm, size.radius_subcm};
    if (size.half_length_subcm > 0) {
      const Vec2 half = along(units.facing[slot[body]], size.half_length_subcm);
      extent = extent + Vec2{std::abs(half.x), std::abs(half.y)};
    }
    radius[body] = size.touching_radius_subcm;
    low[body] = {size.allowance_subcm, size.allowance_subcm};
    cover_low[body] = extent;
    any_giant |= size.is_giant;
  }
  return any_giant;
}

void Bodies::bury_piles(BodyRange of_cell, const Units& units, PileCount& piles) {
  for (std::uint32_t body = of_cell.first; body < of_cell.last(); ++body) {
    const auto type = type_of_kind(kind[body]);
    piles.add(body, position[body], sizes_[type].pile_square_subcm, parts_.scenario.types[type]);
  }
  for (const std::uint32_t body : piles.take_buried()) {
    radius[body] = 0;
    velocity[body] = velocity_out_of_pile(
        units.uid(slot[body]), parts_.rules.limits(kind[body]).shoved_speed_subcm_per_tick);
  }
}

void Bodies::start_motion(BodyChunk& chunk, Patch& patch) {
  const auto [first, count] = patch.bodies;
  if (count == 0) {
    const Vec2 corner = parts_.grid.area_of(patch.cells.min).min;
    patch.cover = {{corner, corner}};
    return;
  }
  const std::int32_t top_speed = parts_.kernels.start_motion(
      {&position[first], &velocity[first], &low[first], &high[first], &predicted[first]}, count,
      parts_.rules.substeps());
  chunk.moved = chunk.moved || top_speed != 0;
  patch.cover = parts_.kernels.pairs->cover_bodies(&position[first], &low[first], &high[first],
                                                   &cover_low[first], &cover_high[first], count);
}

}  // namespace phalanx::sim
