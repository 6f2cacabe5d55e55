#pragma once

#include <optional>
#include <span>

#include "sim/game/treasury.h"

namespace phalanx::sim {

// The buildings' queues of squads and upgrades. An entry is paid for when it joins a queue, and
// paid back if it is cancelled or its building falls.
class Production {
 public:
  Production(const GameParts& parts, Treasury& treasury);

  // For kTrain, kResearch, kCancel and kSetRally.
  Done order(const TeamOrder& order, std::span<const Slot> units);
  void update();

  std::vector<QueueEntry> queues() const;
  std::optional<Vec2> rally_point(Slot building) const;

 private:
  // An item is a type's id, or an upgrade's counted on from the last type.
  struct Entries : Table {
    explicit Entries(const Scenario& scenario);

    Column building;
    Column team;
    Column item;
    Column finish_tick;
  };
  struct Fields {
    Fields(const Scenario& scenario, State& state);

    Entries entries;
    Column queue_length;
    Column has_rally_point;
    Vec2Column rally_point;
  };
  struct Item {
    const std::string& name;
    const Amounts& price_milli;
    std::int32_t count = 1;
    std::int32_t build_ticks = 0;
  };

  Item item(std::int32_t number) const;
  std::optional<UpgradeId> upgrade_of(std::int32_t item) const;
  bool makes(Slot building, std::int32_t item) const;
  bool has_levels_left(TeamId team, std::int32_t item) const;
  Done enqueue(TeamId team, std::int32_t number, std::int32_t count, std::span<const Slot> units);
  Done add_entry(TeamId team, std::int32_t number, Slot building);
  Done cancel(std::int32_t count, std::span<const Slot> units);
  Done set_rally_point(Vec2 point, std::span<const Slot> units);
  void refund(Slot entry);
  bool deliver(Slot building, std::int32_t item);
  void remove(std::span<const Slot> entries);

  GameParts parts_;
  Treasury& treasury_;
  std::unique_ptr<Fields> fields_;  // null if no type makes anything
};

}  // namespace phalanx::sim
