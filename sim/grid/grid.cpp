#include "sim/grid/grid.h"

#include <algorithm>
#include <bit>
#include <tuple>

namespace phalanx::sim {
namespace {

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
    has_giant_types_ = has_giant_types_ || giant;
    if (!giant) {
      largest_ordinary_bound_subcm_ = std::max(largest_ordinary_bound_subcm_, type.bound_subcm());
    }
  }
}

void Grid::rebuild(const Units& units, Workers& workers) {
  begin_frame(workers);
  register_bodies(units, workers);
  flush_pending();
  finish_frame(workers);
  shrink();
}

void Grid::clear() {
  block_map_ = decltype(block_map_){};
  blocks_ = decltype(blocks_){};
  registrars_ = decltype(registrars_){};
  cell_count_ = 0;
}

void Grid::drop_from_cell(Vec2 cell, Uid uid) {
  Block* block = find_block(block_of(cell));
  const std::size_t number = block == nullptr ? 0 : block->cell_numbers[place_in_block(cell)];
  if (number == 0) return;
  block->cells[number - 1].remove(uid);
  drop_empty_cells(*block);
  shrink();
}

void Grid::begin_frame(Workers& workers) {
  for_each_block(*this, workers, [](Block& block, std::size_t /*worker*/) {
    for (Cell& cell : block.cells) cell.empty();
  });
  registrars_.resize(workers.count());
  for (Registrar& registrar : registrars_) registrar.last_block = nullptr;
  shared_registration_ = workers.count() > 1;
}

inline void Grid::register_entry(Vec2 cell, Member member, Registrar& registrar) {
  Block* block = registrar.last_block;
  if (block == nullptr || block->coordinates != block_of(cell)) {
    block = registrar.last_block = find_block(block_of(cell));
  }
  const std::size_t number = block == nullptr ? 0 : block->cell_numbers[place_in_block(cell)];
  if (number == 0) {
    registrar.pending.push_back({cell, member});
  } else if (shared_registration_) {
    block->cells[number - 1].append_locked(member);
  } else {
    block->cells[number - 1].append(member);
  }
}

void Grid::register_bodies(const Units& units, Workers& workers) {
  for_each_chunk(workers, units.size(), [&](SlotRange slots, std::size_t worker) {
    Registrar& registrar = registrars_[worker];
    for (const Slot slot : slots) {
      const Member member(units.uid(slot), slot);
      const std::int32_t giant_bound = giant_bounds_subcm_[units.type[slot]];
      if (giant_bound == 0) {
        register_entry(cell_at(units.position[slot]), member, registrar);
        continue;
      }
      const Rect cells = cells_over(Rect::around(units.position[slot], giant_bound));
      for (Vec2 cell = cells.min; cell.y <= cells.max.y; ++cell.y) {
        for (cell.x = cells.min.x; cell.x <= cells.max.x; ++cell.x) {
          register_entry(cell, member, registrar);
        }
      }
    }
  });
}

void Grid::flush_pending() {
  std::vector<PendingEntry>& pending = registrars_.front().pending;
  for (std::size_t worker = 1; worker < registrars_.size(); ++worker) {
    std::vector<PendingEntry>& more = registrars_[worker].pending;
    pending.insert(pending.end(), more.begin(), more.end());
    more.clear();
  }
  std::ranges::sort(pending, [](const PendingEntry& a, const PendingEntry& b) {
    return std::tie(a.cell.y, a.cell.x, a.member) < std::tie(b.cell.y, b.cell.x, b.member);
  });

  Block* block = nullptr;
  for (const auto& [cell, member] : pending) {
    if (block == nullptr || block->coordinates != block_of(cell)) {
      block = &find_or_add_block(block_of(cell));
    }
    std::uint16_t& number = block->cell_numbers[place_in_block(cell)];
    if (number == 0) {
      block->cells.emplace_back(cell);
      number = static_cast<std::uint16_t>(block->cells.size());
      ++cell_count_;
    }
    block->cells[number - 1].append(member);
  }
  pending.clear();
}

void Grid::finish_frame(Workers& workers) {
  for_each_block(*this, workers, [&](Block& block, std::size_t /*worker*/) {
    drop_empty_cells(block);
    for (Cell& cell : block.cells) {
      cell.sort();
    }
  });
}

void Grid::drop_empty_cells(Block& block) const {
  for (std::size_t index = block.cells.size(); index-- > 0;) {
    Cell& cell = block.cells[index];
    if (!cell.members().empty()) continue;
    std::swap(cell, block.cells.back());
    block.cell_numbers[place_in_block(cell.coordinates())] = static_cast<std::uint16_t>(index + 1);
    block.cell_numbers[place_in_block(block.cells.back().coordinates())] = 0;
    block.cells.pop_back();
  }
}

void Grid::shrink() {
  cell_count_ = 0;
  for (std::unique_ptr<Block>& block : blocks_) {
    block->first_cell = static_cast<std::uint32_t>(cell_count_);
    cell_count_ += block->cells.size();
    if (block->cells.empty()) {
      block_map_.erase(block_key(block->coordinates));
      block.reset();
    }
  }
  std::erase(blocks_, nullptr);
}

Block* Grid::find_block(Vec2 coordinates) const {
  const auto found = block_map_.find(block_key(coordinates));
  return found == block_map_.end() ? nullptr : found->second;
}

Block& Grid::find_or_add_block(Vec2 coordinates) {
  Block*& block = block_map_[block_key(coordinates)];
  if (block == nullptr) {
    block = blocks_.emplace_back(std::make_unique<Block>()).get();
    block->coordinates = coordinates;
    block->cell_numbers.resize(std::size_t{1} << 2 * block_shift_);
  }
  return *block;
}

}  // namespace phalanx::sim
