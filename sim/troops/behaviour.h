#pragma once

#include <span>
#include <string>
#include <tl/expected.hpp>

#include "sim/combat/attack.h"
#include "sim/grid/grid.h"
#include "sim/kernels/kernels.h"
#include "sim/parallel/chunk_lists.h"
#include "sim/sight/sight.h"
#include "sim/terrain/landscape.h"

namespace phalanx::sim {

class Ballistics;
class UnitStats;
struct TroopState;

// The parts of a battle that its troops' passes work on. They outlive the passes.
struct BattleParts {
  const Scenario& scenario;
  State& state;
  UnitStats& stats;
  const Landscape& landscape;
  const Ballistics& ballistics;
  Grid& grid;
  Workers& workers;
  const Kernels& kernels;
  SimdLevel simd;
};

// The passes that decide what units do, which each version of the rules has its own of. A step
// calls them in the order in which they stand here.
class Behaviour {
 public:
  virtual ~Behaviour() = default;

  // `units` rise, and stand in for the order's own selection.
  virtual void give(const Order& order, std::span<const Slot> units) = 0;
  // Follows the last of a batch of orders, before units are added or removed.
  virtual void commit_orders() = 0;
  virtual void close_ranks() = 0;
  virtual void on_obstacles_changed() = 0;

  virtual const ChunkLists<Attack>& choose_attacks(const Sight& sight) = 0;
  // The way that a unit's flanks and rear are reckoned from.
  virtual Vec2 front_of(Slot unit) const = 0;
  virtual void navigate(std::span<const Event> events) = 0;
  virtual void steer() = 0;
  // By slot, from steering until units are added or removed: see physics/body_kind.h.
  virtual std::span<const std::int32_t> body_kinds() const = 0;

  // Before the regiment's first order.
  virtual void muster(const Regiment& regiment, SlotRange units) = 0;
  virtual void end_tick() = 0;

  // One of these comes before the first step. The second derives what the state does not hold.
  virtual void on_started() = 0;
  virtual tl::expected<void, std::string> on_restored() = 0;
  // Null under version 1.
  virtual const TroopState* troop_state() const = 0;
};

}  // namespace phalanx::sim
