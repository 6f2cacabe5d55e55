#include "sim/version1/bodies.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace phalanx::sim::version1 {
namespace {

// Small enough for a chunk's arrays to stay in the core's own cache. Giants have many contacts
// each.
constexpr std::uint32_t kChunkBodies = 1024;
constexpr std::size_t kChunkGiants = 128;

constexpr Vec2 kFarOutside{1 << 30, 1 << 30};

}  // namespace

void Bodies::gather(const Grid& grid, const Units& units, std::span<const std::int32_t> kinds,
                    const BodyRules& rules, const Kernels& kernels, Workers& workers) {
  assert(kinds.size() == units.size());
  kinds_ = kinds;
  plan_chunks(grid);
  make_room();
  cell_groups_.resize(grid.cell_count());
  workers.for_each(used_chunks_, [&](std::size_t index, std::size_t /*worker*/) {
    BodyChunk& chunk = chunks_[index];
    list_groups(chunk, grid, units);
    copy_motion(chunk, units, rules, kernels);
    if (index < awake_chunks_) return;
    std::copy_n(&predicted[chunk.bodies.first], chunk.bodies.count,
                &next_predicted[chunk.bodies.first]);
  });
  overhang_subcm_ = 0;
  for (const BodyChunk& chunk : std::span(chunks_).first(used_chunks_)) {
    overhang_subcm_ = std::max(overhang_subcm_, chunk.overhang_subcm);
  }
}

const BodyGroup& Bodies::group_of_giant(Slot giant, const Grid& grid) const {
  const std::span<const Grid::Giant> giants = grid.giants();
  const std::size_t index =
      std::ranges::lower_bound(giants, giant, {}, &Grid::Giant::slot) - giants.begin();
  return chunks_[first_giant_chunk_ + index / kChunkGiants].groups[index % kChunkGiants];
}

void Bodies::plan_chunks(const Grid& grid) {
  used_chunks_ = 0;
  body_count_ = 0;
  last_chunk_is_open_ = false;
  for (const auto& block : grid.blocks()) {
    if (block->awake) add_block(*block);
  }
  first_giant_chunk_ = used_chunks_;
  for (std::span giants = grid.giants(); !giants.empty();) {
    BodyChunk& chunk = open_chunk();
    chunk.giants = giants.first(std::min(giants.size(), kChunkGiants));
    chunk.bodies.count = static_cast<std::uint32_t>(chunk.giants.size());
    body_count_ += chunk.bodies.count;
    giants = giants.subspan(chunk.giants.size());
  }
  awake_chunks_ = used_chunks_;
  last_chunk_is_open_ = false;
  for (const auto& block : grid.blocks()) {
    if (block->on_fringe) add_block(*block);
  }
}

// Sets aside a place for every member, though giants will not take theirs.
void Bodies::add_block(Block& block) {
  const auto add_cell_run = [&](std::span<const Cell> cells, std::uint32_t members) {
    BodyChunk& chunk = last_chunk_is_open_ ? chunks_[used_chunks_ - 1] : open_chunk();
    chunk.cell_runs.push_back({&block, cells});
    chunk.bodies.count += members;
    body_count_ += members;
    last_chunk_is_open_ = chunk.bodies.count < kChunkBodies;
  };
  std::span<const Cell> cells = block.cells;
  std::uint32_t left = block.members;
  while (left > 3 * kChunkBodies) {
    std::uint32_t members = 0;
    std::size_t taken = 0;
    while (members < kChunkBodies)
      members += static_cast<std::uint32_t>(cells[taken++].members().size());
    add_cell_run(cells.first(taken), members);
    cells = cells.subspan(taken);
    left -= members;
  }
  if (left > 0) add_cell_run(cells, left);
}

BodyChunk& Bodies::open_chunk() {
  if (used_chunks_ == chunks_.size()) chunks_.emplace_back();
  BodyChunk& chunk = chunks_[used_chunks_++];
  chunk.cell_runs.clear();
  chunk.giants = {};
  chunk.bodies = {body_count_, 0};
  return chunk;
}

void Bodies::make_room() {
  const std::size_t size = body_count_ + 1 + kMaxGroupBodies;
  if (slot.size() < size) {
    slot.resize(size);
    for (auto* array : {&position, &velocity, &predicted, &next_predicted, &low, &high})
      array->resize(size);
  }
  predicted[nobody()] = next_predicted[nobody()] = kFarOutside;
}

void Bodies::list_groups(BodyChunk& chunk, const Grid& grid, const Units& units) {
  chunk.groups.clear();
  chunk.groups.reserve(std::exchange(chunk.bodies.count, 0));  // so that cells may point into it
  for (const CellRun& cell_run : chunk.cell_runs) {
    CellGroups* groups = &cell_groups_[cell_run.block->first_cell +
                                       (cell_run.cells.data() - cell_run.block->cells.data())];
    for (const Cell& cell : cell_run.cells) {
      const std::span<const Member> members = cell.members();
      const std::int32_t kind = kinds_[raw(members.front().slot())];
      std::int32_t other_kinds = 0;
      Slot* next = &slot[chunk.bodies.last()];
      for (const Member member : members) {
        *next++ = member.slot();
        other_kinds |= kinds_[raw(member.slot())] ^ kind;
      }
      const std::size_t first_group = chunk.groups.size();
      const std::uint32_t first_body = chunk.bodies.last();
      if (other_kinds == 0 && members.size() <= kMaxGroupBodies &&
          !grid.is_giant(TypeId{type_of_kind(kind)})) {
        chunk.groups.push_back(
            {{first_body, static_cast<std::uint32_t>(members.size())}, kind, {}, cell_run.block});
        chunk.bodies.count += chunk.groups.back().bodies.count;
      } else {
        split_cell(chunk, cell_run, members.size(), grid, units);
      }
      *groups++ = {chunk.groups.data() + first_group,
                   static_cast<std::uint32_t>(chunk.groups.size() - first_group),
                   chunk.bodies.last() - first_body < members.size()};
    }
  }
  for (const Grid::Giant& giant : chunk.giants) {
    slot[chunk.bodies.last()] = giant.slot;
    chunk.groups.push_back({{chunk.bodies.last(), 1}, kinds_[raw(giant.slot)]});
    ++chunk.bodies.count;
  }
}

// The cell's members are the next in `slot`.
void Bodies::split_cell(BodyChunk& chunk, const CellRun& cell_run, std::size_t members,
                        const Grid& grid, const Units& units) {
  Slot* first = &slot[chunk.bodies.last()];
  Slot* const last = std::remove_if(first, first + members,
                                    [&](Slot unit) { return grid.is_giant(units.type_of(unit)); });
  while (first != last) {
    const std::int32_t kind = kinds_[raw(*first)];
    Slot* const others =
        std::partition(first, last, [&](Slot unit) { return kinds_[raw(unit)] == kind; });
    const auto count = static_cast<std::uint32_t>(others - first);
    split_crowd(chunk, {{chunk.bodies.last(), count}, kind, {}, cell_run.block}, units);
    chunk.bodies.count += count;
    first = others;
  }
}

// Halves it across its longer side, which keeps the lists short however large the cells are.
void Bodies::split_crowd(BodyChunk& chunk, BodyGroup crowd, const Units& units) {
  if (crowd.bodies.count <= kMaxGroupBodies) return chunk.groups.push_back(crowd);
  const std::span<Slot> slots = std::span(slot).subspan(crowd.bodies.first, crowd.bodies.count);
  Rect extent = Rect::around(units.position[slots.front()], 0);
  for (const Slot unit : slots) extent = extent.joined(Rect::around(units.position[unit], 0));
  const Vec2 size = extent.max - extent.min;
  const Column& axis = size.x > size.y ? units.position.x : units.position.y;
  const std::uint32_t half = (crowd.bodies.count + 7) / 8 * 4;  // whole vectors
  std::ranges::nth_element(slots, slots.begin() + half, {}, [&](Slot unit) { return axis[unit]; });

  const BodyRange second{crowd.bodies.first + half, crowd.bodies.count - half};
  crowd.bodies.count = half;
  split_crowd(chunk, crowd, units);
  crowd.bodies = second;
  split_crowd(chunk, crowd, units);
}

void Bodies::copy_motion(BodyChunk& chunk, const Units& units, const BodyRules& rules,
                         const Kernels& kernels) {
  for (std::uint32_t body = chunk.bodies.first, last = chunk.bodies.last(); body < last; ++body) {
    const Slot unit = slot[body];
    const std::int32_t allowance = rules.limits(units.type[unit]).allowance_subcm;
    position[body] = units.position[unit];
    velocity[body] = units.velocity[unit];
    low[body] = {allowance, allowance};
  }
  const std::uint32_t first = chunk.bodies.first;
  const std::int32_t top_speed = kernels.start_motion(
      {&position[first], &velocity[first], &low[first], &high[first], &predicted[first]},
      chunk.bodies.count, rules.substeps());
  chunk.moved = top_speed != 0;

  std::int32_t overhang = 0;
  for (BodyGroup& group : chunk.groups) {
    const MotionLimits& limits = rules.limits(group.kind);
    group.reach =
        kernels.join_boxes(&low[group.bodies.first], &high[group.bodies.first], group.bodies.count)
            .grown(limits.reach_subcm);
    // A giant is registered over its whole bound, which is its reach but for rounding.
    const std::int32_t unregistered =
        group.block != nullptr ? limits.reach_subcm : 1 + (limits.reach_subcm >> 12);
    overhang = std::max(overhang, unregistered + limits.allowance_subcm);
  }
  chunk.overhang_subcm = overhang + top_speed;
}

}  // namespace phalanx::sim::version1
