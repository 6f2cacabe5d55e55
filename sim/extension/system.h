#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/events.h"
#include "sim/extension/extension.h"
#include "sim/extension/game.h"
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
  // that is out of bounds is ignored. From rules version 2 on, an order that takes no units, such
  // as a spawn, is given for the team of the first.
  virtual void command(const Order& order, std::span<const Slot> units) = 0;
  // Up to the type's full health. A unit with none left dies in this tick.
  virtual void change_health(Slot unit, std::int32_t change_milli) = 0;
  virtual void push(Slot unit, Vec2 change_subcm_per_tick) = 0;
  // No winner is a draw.
  virtual void end_match(std::optional<AllianceId> winner) = 0;

  // Statuses, resources, spawns, objectives and the rest. A world's own context has both; any other
  // throws std::logic_error unless it overrides them.
  virtual const GameView& game() const;
  virtual GameControl& control();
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

  // Once in a match, at tick 0, after the first units' on_spawn; not for a restored world.
  virtual void on_start(SystemContext& /*context*/) {}
  // Just before they leave the table, in UID order. One that is given health here lives on.
  virtual void on_deaths(SystemContext& /*context*/, std::span<const Slot> /*dying*/) {}
  // A reason here refuses a seat's order of any kind, when its tick comes.
  virtual std::optional<std::string> objection_to(const SystemContext& /*context*/,
                                                  const TeamOrder& /*order*/,
                                                  std::span<const Slot> /*units*/) {
    return std::nullopt;
  }
  // If changes_blows(): the health that a blow takes, in place of the kHit event's own amount.
  virtual std::int32_t damage_milli_of(const SystemContext& /*context*/, const Event& hit) {
    return hit.amount_milli;
  }

  // These three are asked once, when it has been created.
  virtual bool changes_blows() const { return false; }
  // Custom orders beside those of its manifest.
  virtual std::vector<std::string> orders() const { return {}; }
  virtual std::vector<VisibleField> visible_fields() const { return {}; }
};

}  // namespace phalanx::sim
