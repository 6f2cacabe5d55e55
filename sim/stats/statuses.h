#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "sim/extension/game.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// The fields that say which statuses units have, and which upgrades their teams have.
// The members that change them return whether the unit's stacks have changed.
class Statuses {
 public:
  Statuses(const Scenario& scenario, State& state);

  // By the status's stacking rule. 0 ticks is for good.
  bool apply(Slot unit, StatusId status, std::int32_t ticks);
  // For at least so long, and with no stack added to one that it has: as an aura does.
  bool keep_up(Slot unit, StatusId status, std::int32_t ticks);
  bool remove(Slot unit, StatusId status);
  // Adds the units that have lost one.
  void expire(std::vector<Slot>& changed);

  // Of the unit's own stacks and its team's upgrades, the greater counts.
  StatusState state_of(Slot unit, StatusId status) const;
  bool can_have(Slot unit, StatusId status) const;

  std::int32_t level(TeamId team, UpgradeId upgrade) const {
    return levels_[raw(upgrade)][Teams::slot_of(team)];
  }
  void set_level(TeamId team, UpgradeId upgrade, std::int32_t level);

 private:
  struct Fields {
    Fields(const Status& status, std::size_t type_count, Units& units);

    Column end_tick;
    std::optional<Column> extra_stacks;
    std::vector<bool> by_type;
    std::vector<UpgradeId> upgrades;
  };

  const Scenario& scenario_;
  const State& state_;
  std::deque<Fields> fields_;
  std::deque<Column> levels_;
};

}  // namespace phalanx::sim
