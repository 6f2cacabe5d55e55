#include "sim/physics/sleep.h"

#include <atomic>

namespace phalanx::sim {
namespace {

// With more, looking around would cost more than it saves.
constexpr std::int32_t kMaxRings = 2;

bool any_has_velocity(const Block& block, const Units& units) {
  std::int32_t any = 0;
  for (const Cell& cell : block.cells) {
    for (const Member member : cell.members()) {
      any |= units.velocity.x[member.slot()] | units.velocity.y[member.slot()];
    }
  }
  return any != 0;
}

void unsettle_under_giants(Grid& grid) {
  for (const Grid::Giant& giant : grid.giants()) {
    const Rect blocks{grid.block_of(giant.cells.min), grid.block_of(giant.cells.max)};
    for (Vec2 at = blocks.min; at.y <= blocks.max.y; ++at.y) {
      for (at.x = blocks.min.x; at.x <= blocks.max.x; ++at.x) {
        if (Block* block = grid.find_block(at)) block->settled = false;
      }
    }
  }
}

}  // namespace

// One hop more than the substeps, since a settled block has not yet felt its neighbours' last step.
// A push that passes through a giant starts anew from its blocks, so giants make no hop longer.
Sleep::Sleep(const Grid& grid, const BodyRules& rules) {
  std::int64_t hop_subcm = 0;
  for (std::int32_t type = 0; type < std::ssize(rules.limits()); ++type) {
    if (grid.is_giant(TypeId{type})) continue;
    const MotionLimits& limits = rules.limits(type);
    hop_subcm =
        std::max<std::int64_t>(hop_subcm, 2 * (limits.reach_subcm + limits.allowance_subcm));
  }
  const std::int64_t distance = (rules.substeps() + 1) * hop_subcm +
                                std::int64_t{2} * (bounds::kVelocity.max + kMaxAllowanceSubcm);
  rings_ = static_cast<std::int32_t>(distance / grid.block_side_subcm() + 1);
}

void Sleep::decide(Grid& grid, const Units& units, Workers& workers) const {
  const bool may_sleep = rings_ <= kMaxRings;
  if (may_sleep) unsettle_under_giants(grid);
  std::atomic<bool> any_settled = false;
  std::atomic<bool> any_unsettled = false;
  for_each_block(grid, workers, [&](Block& block, std::size_t /*worker*/) {
    block.settled = may_sleep && block.settled && !any_has_velocity(block, units);
    block.awake = !block.settled;
    block.on_fringe = false;
    std::atomic<bool>& any = block.settled ? any_settled : any_unsettled;
    if (!any) any = true;
  });
  if (!any_settled || !any_unsettled) return;

  for_each_block(grid, workers, [&](Block& block, std::size_t /*worker*/) {
    if (!block.settled) return;
    grid.for_each_block_around(block, rings_,
                               [&](const Block& other) { block.awake |= !other.settled; });
  });
  for_each_block(grid, workers, [&](Block& block, std::size_t /*worker*/) {
    if (block.awake) return;
    grid.for_each_block_around(block, rings_,
                               [&](const Block& other) { block.on_fringe |= other.awake; });
  });
}

void unsettle_at(Vec2 position, Grid& grid) {
  if (Block* block = grid.find_block(grid.block_of(grid.cell_at(position)))) block->settled = false;
}

void unsettle_all(Grid& grid) {
  for (const auto& block : grid.blocks()) block->settled = false;
}

}  // namespace phalanx::sim
