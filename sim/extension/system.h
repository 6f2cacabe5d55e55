#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/events.h"
#include "sim/extension/extension.h"
#include "sim/math/random.h"
#include "sim/parallel/workers.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

class ObstacleMap;

// What a studio's system may see and do. The const members are safe from many threads at once.
class SystemContext {
 public:
  virtual ~SystemContext() = default;

  virtual const Scenario& scenario() const = 0;
  virtual const State& state() const = 0;
  // This tick's so far. In System::step that is all of them, but for deaths that systems cause.
  virtual std::span<const Event> events() const = 0;
  virtual const ObstacleMap& obstacles() const = 0;
  // The units whose centres lie in the area, in UID order.
  virtual std::vector<Slot> units_in(const Rect& area_subcm) const = 0;

  Random random() const { return {scenario().seed, state().tick()}; }
  // The units whose centres lie within the radius, in UID order.
  std::vector<Slot> units_within(Vec2 centre_subcm, std::int32_t radius_subcm) const;

  virtual Workers& workers() = 0;
  // Gives a built-in order to these units, whoever owns them and whether or not they obey. One
  // that is out of bounds is ignored.
  virtual void command(const Order& order, std::span<const Slot> units) = 0;
  // Up to the type's full health. A unit with none left dies in this tick.
  virtual void change_health(Slot unit, std::int32_t change_milli) = 0;
  virtual void push(Slot unit, Vec2 change_subcm_per_tick) = 0;
  // No winner is a draw.
  virtual void end_match(std::optional<AllianceId> winner) = 0;
};

// One world's instance of an extension. All that it remembers from one tick to the next must be in
// Columns, and all its arithmetic in integers: then hashes, snapshots and diffs cover it.
class System {
 public:
  virtual ~System() = default;

  // For new units, whose columns hold 0; not called for those of a restored world.
  virtual void on_spawn(SystemContext& /*context*/, SlotRange /*units*/) {}
  // For the orders in its manifest. `units` are those of the selection, in UID order.
  virtual void on_order(SystemContext& /*context*/, const TeamOrder& /*order*/,
                        std::span<const Slot> /*units*/) {}
  // False makes the unit ignore the built-in orders of its seat and of the script.
  virtual bool obeys(Slot /*unit*/) const { return true; }
  // Once a tick, after movement, deaths and spawns, and before victory is judged.
  virtual void step(SystemContext& /*context*/) {}
};

}  // namespace phalanx::sim
