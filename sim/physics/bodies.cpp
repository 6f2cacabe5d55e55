#include "sim/physics/bodies.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdlib>
#include <utility>

namespace phalanx::sim {
namespace {

// Small enough for a chunk's arrays to stay in the core's own cache.
constexpr std::uint32_t kChunkBodies = 1'024;
// A fuller block is cut into bands, so that several threads can share it.
constexpr std::uint32_t kMostPatchBodies = 4'096;
// The capsules' kernel places a shaft to within a few 16,384ths of the two bodies' bounds.
constexpr int kRoundingShift = 10;

}  // namespace

Bodies::Bodies(const SolverParts& parts) : parts_(parts) {
  for (const UnitType& type : parts.scenario.types) {
    const auto index = static_cast<std::int32_t>(sizes_.size());
    const std::int32_t with_margin = type.radius_subcm + (type.bound_subcm() >> kRoundingShift) + 1;
    sizes_.push_back({with_margin, type.layers == 0 ? 0 : with_margin, type.half_length_subcm,
                      parts.rules.limits(index).allowance_subcm,
                      parts.grid.is_giant(TypeId{index})});
  }
}

void Bodies::gather(const Units& units, std::span<const std::int32_t> kinds, Workers& workers) {
  assert(kinds.size() == units.size());
  kinds_ = kinds;
  plan_chunks();
  make_room();
  pile_counts_.resize(workers.count());
  workers.for_each(chunks_.size(), [&](std::size_t index, std::size_t worker) {
    BodyChunk& chunk = chunks_[index];
    [[maybe_unused]] const std::uint32_t places = std::exchange(chunk.bodies.count, 0);
    for (std::size_t patch = chunk.first_patch; patch < chunk.first_patch + chunk.patch_count;
         ++patch) {
      patches_[patch].bodies = {chunk.bodies.last(), 0};
      copy_patch(patches_[patch], units, pile_counts_[worker]);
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

void Bodies::copy_patch(Patch& patch, const Units& units, PileCount& piles) {
  const auto add_cell = [&](const Cell& cell, std::size_t number) {
    const BodyRange of_cell{patch.bodies.last(), copy_cell(cell, patch.bodies.last(), units)};
    if (of_cell.count > kMostTouchingInPile) bury_piles(of_cell, units, piles);
    cell_bodies_[number] = of_cell;
    patch.bodies.count += of_cell.count;
  };
  if (!patch.is_whole_block)
    return parts_.grid.for_each_cell_in(patch.cells, add_cell, patch.block);
  std::size_t number = patch.block->first_cell;
  for (const Cell& cell : patch.block->cells) add_cell(cell, number++);
}

// Leaves in `low` and `cover_low` what the kernels of start_motion want there. Returns how many.
std::uint32_t Bodies::copy_cell(const Cell& cell, std::uint32_t first, const Units& units) {
  std::uint32_t body = first;
  for (const Member member : cell.members()) {
    const Slot unit = member.slot();
    const std::int32_t own_kind = kinds_[raw(unit)];
    const TypeSize size = sizes_[type_of_kind(own_kind)];
    const Vec2 centre = units.position[unit];
    if (size.is_giant && parts_.grid.cell_at(centre) != cell.coordinates()) continue;
    Vec2 extent{size.radius_subcm, size.radius_subcm};
    if (size.half_length_subcm > 0) {
      const Vec2 half = along(units.facing[unit], size.half_length_subcm);
      extent = extent + Vec2{std::abs(half.x), std::abs(half.y)};
    }
    slot[body] = unit;
    kind[body] = own_kind;
    radius[body] = size.touching_radius_subcm;
    position[body] = centre;
    velocity[body] = units.velocity[unit];
    low[body] = {size.allowance_subcm, size.allowance_subcm};
    cover_low[body] = extent;
    ++body;
  }
  return body - first;
}

void Bodies::bury_piles(BodyRange of_cell, const Units& units, PileCount& piles) {
  for (const std::uint32_t index :
       piles.list_buried(std::span(position).subspan(of_cell.first, of_cell.count),
                         std::span(radius).subspan(of_cell.first, of_cell.count))) {
    const std::uint32_t body = of_cell.first + index;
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
