#pragma once

#include <map>
#include <memory>
#include <vector>

#include "sim/stats/arms.h"
#include "sim/stats/profile.h"
#include "sim/stats/statuses.h"

namespace phalanx::sim {

// Gives each unit the Profile that follows from its statuses, weapons and construction. Whoever
// changes those calls renew, so that a restored world derives the same.
class UnitStats {
 public:
  UnitStats(const Scenario& scenario, State& state);

  // False if all units of a type are always alike, and then nothing is kept for each.
  bool can_differ() const { return numbers_.has_value(); }
  // It lasts until the end of the tick.
  const Profile& of(Slot unit) const { return *profiles_[profile_numbers()[unit]]; }
  // Equal for units that share one.
  const Column& profile_numbers() const { return numbers_ ? *numbers_ : units_.type; }

  void renew(Slot unit);
  void renew(SlotRange units);
  // Frees the profiles that nobody has any more, once they are many.
  void trim();

  void apply_status(Slot unit, StatusId status, std::optional<std::int32_t> ticks = std::nullopt);
  void keep_status_up(Slot unit, StatusId status, std::int32_t ticks) {
    if (statuses_.keep_up(unit, status, ticks)) renew(unit);
  }
  void remove_status(Slot unit, StatusId status);
  void expire_statuses();
  void set_upgrade_level(TeamId team, UpgradeId upgrade, std::int32_t level);
  void wield(Slot unit, std::int32_t weapon);
  void spend_shot(Slot unit, std::int32_t weapon);
  void refill_ammunition(Slot unit);
  void set_finish_tick(Slot unit, std::int32_t tick);

  const Statuses& statuses() const { return statuses_; }
  const Arms& arms() const { return arms_; }
  // By slot; empty if no building takes time.
  std::span<const std::int32_t> finish_ticks() const {
    return finish_tick_ ? finish_tick_->values() : std::span<const std::int32_t>{};
  }

 private:
  std::int32_t number_of(const Circumstances& circumstances);
  void start_afresh();

  const Scenario& scenario_;
  Units& units_;
  Statuses statuses_;
  Arms arms_;
  std::optional<Column> finish_tick_;

  std::optional<Column> numbers_;                   // derived: each unit's place in profiles_
  std::vector<std::unique_ptr<Profile>> profiles_;  // each type's plain one comes first
  std::map<Circumstances, std::int32_t> known_;
  std::size_t most_profiles_ = 0;
  std::vector<Slot> changed_;
};

}  // namespace phalanx::sim
