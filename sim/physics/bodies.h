#pragma once

#include <cstdint>
#include <vector>

#include "sim/grid/grid.h"
#include "sim/kernels/kernels.h"
#include "sim/physics/body_rules.h"

namespace phalanx::sim {

// The ordinary bodies of one cell, or one giant.
struct BodyGroup {
  static constexpr std::int16_t kMixedTypes = -1;

  BodyRange bodies;
  std::int16_t type = kMixedTypes;
  bool cell_has_giants = false;
  const Cell* cell = nullptr;  // none for a giant
  const Block* block = nullptr;
};

// One task's share of the bodies: whole groups, which lie next to each other in every array.
struct BodyChunk {
  std::uint32_t first_group = 0;
  std::uint32_t last_group = 0;
  BodyRange bodies;
  std::int32_t overhang_subcm = 0;
};

// The units copied into cell order for one tick of the solver, so that neighbours are near in
// memory. The order is the grid's, which is arbitrary, and never reaches a result.
class Bodies {
 public:
  void gather(const Grid& grid, const Units& units, const BodyRules& rules, Workers& workers);

  Sweeps sweeps() const { return {sweep_x.data(), sweep_y.data(), sweep_radius.data()}; }
  Rect sweep_box(std::uint32_t body) const {
    return Rect::around({sweep_x[body], sweep_y[body]}, sweep_radius[body]);
  }
  bool is_giant(Slot unit) const { return is_giant_[raw(unit)] != 0; }
  const BodyGroup& group_of_giant(Slot giant) const;

  std::vector<BodyGroup> groups;  // by the grid's cell numbers, then the giants
  std::vector<BodyChunk> chunks;
  // No sweep reaches further than this beyond the cells in which its body is registered.
  std::int32_t overhang_subcm = 0;

  std::vector<Slot> slot;
  std::vector<std::uint8_t> type;
  std::vector<Vec2> position;
  std::vector<Vec2> predicted;
  std::vector<Vec2> next_predicted;
  std::vector<Vec2> low;
  std::vector<Vec2> high;
  std::vector<std::int32_t> sweep_x;
  std::vector<std::int32_t> sweep_y;
  std::vector<std::int32_t> sweep_radius;

 private:
  void list_groups(const Grid& grid, const Units& units, Workers& workers);
  void split_into_chunks();
  void resize(std::size_t count);
  void list_slots(const BodyChunk& chunk, const Grid& grid, const Units& units);
  void copy_motion(BodyChunk& chunk, const Grid& grid, const Units& units, const BodyRules& rules);

  std::vector<Slot> giants_;
  std::vector<std::uint8_t> is_giant_;  // by slot; filled only where there are giant types
};

}  // namespace phalanx::sim
