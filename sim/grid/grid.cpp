#include "sim/grid/grid.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace phalanx::sim {
namespace {

constexpr Slot kGone{0xffff'ffff};

template <class Visit>
void for_each_cell_of_one_only(const Rect& cells, const Rect& others, const Visit& visit) {
  for (Vec2 cell = cells.min; cell.y <= cells.max.y; ++cell.y) {
    for (cell.x = cells.min.x; cell.x <= cells.max.x; ++cell.x) {
      if (!others.contains(cell)) visit(cell);
    }
  }
}

std::uint64_t block_key(Vec2 coordinates) {
  // The odd factor keeps keys distinct and scatters a lattice of blocks over the map's buckets.
  return (std::uint64_t{static_cast<std::uint32_t>(coordinates.y)} << 32 |
          static_cast<std::uint32_t>(coordinates.x)) *
         0x9e3779b97f4a7c15;
}

int exact_log2(std::int32_t value) {
  const auto bits = static_cast<std::uint32_t>(value);
  return std::has_single_bit(bits) ? std::countr_zero(bits) : -1;
}

}  // namespace

Grid::Grid(const Scenario& scenario)
    : cell_subcm_(scenario.grid.cell_size_cm * kSubcmPerCm),
      cell_shift_(exact_log2(cell_subcm_)),
      block_shift_(exact_log2(scenario.grid.block_cells)) {
  for (const UnitType& type : scenario.types) {
    const bool giant = type.bound_subcm() > cell_subcm_;
    giant_bounds_subcm_.push_back(giant ? type.bound_subcm() : 0);
    if (!giant) {
      largest_ordinary_bound_subcm_ = std::max(largest_ordinary_bound_subcm_, type.bound_subcm());
    }
  }
}

void Grid::update(const Units& units, Workers& workers) {
  const bool have_left = note_removals(units, workers);
  movers_.resize(workers.count());
  for_each_block(*this, workers, [&](Block& block, std::size_t worker) {
    if (have_left) renumber_members(block);
    if (!block.settled) refile_members(block, units, movers_[worker]);
  });
  for (Movers& movers : movers_) {
    for (const Member member : movers.pending) add_body(member, units);
    movers.pending.clear();
  }
  for (const Slot slot : SlotRange{uids_.size(), units.size()}) {
    add_body(Member(units.uid(slot), slot), units);
    uids_.push_back(units.key()[slot]);
  }
  assert(uids_.size() == units.size());
  for (Giant& giant : giants_) move_giant(giant, units);
  shrink();
}

void Grid::drop_from_cell(Vec2 cell, Uid uid) {
  remove_member(cell, uid);
  shrink();
}

// New rows come after all old ones, so the last old row keeps its slot unless some were removed.
bool Grid::note_removals(const Units& units, Workers& workers) {
  const std::span<const std::int32_t> uids = units.key().values();
  if (uids_.empty() || (uids.size() >= uids_.size() && uids[uids_.size() - 1] == uids_.back()))
    return false;

  new_slots_.resize(uids_.size());
  const std::span<const std::int32_t> kept(uids.begin(),
                                           std::ranges::upper_bound(uids, uids_.back()));
  for_each_chunk(workers, uids_.size(), [&](SlotRange old, std::size_t /*worker*/) {
    std::size_t next = std::ranges::lower_bound(kept, uids_[old.first]) - kept.begin();
    for (std::size_t row = old.first; row < old.last; ++row) {
      const bool stays = next < kept.size() && kept[next] == uids_[row];
      new_slots_[row] = stays ? slot_at(next++) : kGone;
    }
  });
  uids_.assign(kept.begin(), kept.end());
  for (Giant& giant : giants_) giant.slot = new_slots_[raw(giant.slot)];
  std::erase_if(giants_, [](const Giant& giant) { return giant.slot == kGone; });
  return true;
}

// Leaves the cells that it empties to refile_members.
void Grid::renumber_members(Block& block) const {
  std::uint32_t members = 0;
  for (Cell& cell : block.cells) {
    cell.sift([&](Member& member) {
      member = Member(member.uid(), new_slots_[raw(member.slot())]);
      return member.slot() != kGone;
    });
    members += static_cast<std::uint32_t>(cell.members().size());
  }
  block.settled = block.settled && members == block.members;
  block.members = members;
}

void Grid::refile_members(Block& block, const Units& units, Movers& movers) const {
  movers.of_block.clear();
  const auto side = static_cast<std::uint32_t>(cell_subcm_);
  const std::int32_t* x = units.position.x.values().data();
  const std::int32_t* y = units.position.y.values().data();
  for (Cell& cell : block.cells) {
    const Vec2 corner{cell.coordinates().x * cell_subcm_, cell.coordinates().y * cell_subcm_};
    cell.sift([&](Member member) {
      const std::size_t row = raw(member.slot());
      // Below the corner wraps to far above it.
      const bool inside = std::max<std::uint32_t>(x[row] - corner.x, y[row] - corner.y) < side;
      if (inside || is_giant(units.type_of(member.slot()))) return true;
      movers.of_block.push_back(member);
      return false;
    });
  }
  for (const Member member : movers.of_block) {
    --block.members;
    const Vec2 cell = cell_at(units.position[member.slot()]);
    block_of(cell) == block.coordinates ? add_member(block, cell, member)
                                        : movers.pending.push_back(member);
  }
  for (std::size_t index = block.cells.size(); index-- > 0;) {
    if (block.cells[index].members().empty()) drop_cell(block, index);
  }
}

void Grid::add_body(Member member, const Units& units) {
  constexpr Rect kNoCells{{1, 1}, {0, 0}};
  if (is_giant(units.type_of(member.slot()))) return giants_.push_back({member.slot(), kNoCells});
  const Vec2 cell = cell_at(units.position[member.slot()]);
  add_member(find_or_add_block(block_of(cell)), cell, member);
}

void Grid::move_giant(Giant& giant, const Units& units) {
  const Member member(units.uid(giant.slot), giant.slot);
  const Rect cells = cells_over(
      Rect::around(units.position[giant.slot], giant_bounds_subcm_[units.type[giant.slot]]));
  if (cells == giant.cells) return;
  for_each_cell_of_one_only(giant.cells, cells,
                            [&](Vec2 cell) { remove_member(cell, member.uid()); });
  for_each_cell_of_one_only(cells, giant.cells, [&](Vec2 cell) {
    add_member(find_or_add_block(block_of(cell)), cell, member);
  });
  giant.cells = cells;
}

void Grid::add_member(Block& block, Vec2 cell, Member member) const {
  assert(block_of(cell) == block.coordinates);
  std::uint16_t& number = block.cell_numbers[place_in_block(cell)];
  if (number == 0) {
    block.cells.emplace_back(cell);
    number = static_cast<std::uint16_t>(block.cells.size());
  }
  block.cells[number - 1].insert(member);
  ++block.members;
  block.settled = false;
}

void Grid::remove_member(Vec2 cell, Uid uid) {
  Block& block = find_or_add_block(block_of(cell));
  block.settled = false;
  const std::size_t number = block.cell_numbers[place_in_block(cell)];
  if (number == 0) return;
  Cell& found = block.cells[number - 1];
  const std::size_t before = found.members().size();
  found.sift([&](Member member) { return member.uid() != uid; });
  block.members -= static_cast<std::uint32_t>(before - found.members().size());
  if (found.members().empty()) drop_cell(block, number - 1);
}

void Grid::drop_cell(Block& block, std::size_t index) const {
  assert(block.cells[index].members().empty());
  std::swap(block.cells[index], block.cells.back());
  block.cell_numbers[place_in_block(block.cells[index].coordinates())] =
      static_cast<std::uint16_t>(index + 1);
  block.cell_numbers[place_in_block(block.cells.back().coordinates())] = 0;
  block.cells.pop_back();
}

void Grid::shrink() {
  last_block_ = nullptr;
  cell_count_ = 0;
  for (std::unique_ptr<Block>& block : blocks_) {
    block->first_cell = static_cast<std::uint32_t>(cell_count_);
    cell_count_ += block->cells.size();
    if (!block->cells.empty()) continue;
    assert(block->members == 0);
    // Its neighbours may have leant on the bodies that left.
    for_each_block_around(*block, 1, [](Block& neighbour) { neighbour.settled = false; });
    block_map_.erase(block_key(block->coordinates));
    block.reset();
  }
  std::erase(blocks_, nullptr);
}

Block* Grid::find_block(Vec2 coordinates) const {
  const auto found = block_map_.find(block_key(coordinates));
  return found == block_map_.end() ? nullptr : found->second;
}

Block& Grid::find_or_add_block(Vec2 coordinates) {
  if (last_block_ != nullptr && last_block_->coordinates == coordinates) return *last_block_;
  Block*& block = block_map_[block_key(coordinates)];
  if (block == nullptr) {
    block = blocks_.emplace_back(std::make_unique<Block>()).get();
    block->coordinates = coordinates;
    block->cell_numbers.resize(std::size_t{1} << 2 * block_shift_);
  }
  last_block_ = block;
  return *block;
}

}  // namespace phalanx::sim
