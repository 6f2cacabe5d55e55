#include "sim/stats/unit_stats.h"

#include <algorithm>

namespace phalanx::sim {

UnitStats::UnitStats(const Scenario& scenario, State& state)
    : scenario_(scenario),
      units_(state.units),
      statuses_(scenario, state),
      arms_(scenario, state.units) {
  if (std::ranges::any_of(scenario.types, [](const UnitType& type) {
        return type.immovable && type.build_ticks > 0;
      }))
    finish_tick_.emplace(units_, "finish_tick", bounds::kFutureTick);
  if (!scenario.statuses.empty() || arms_.offers_a_choice() || arms_.counts_shots() || finish_tick_)
    numbers_.emplace(units_, Column::Derived{});
  start_afresh();
}

void UnitStats::start_afresh() {
  constexpr std::size_t kSpareProfiles = 4'096;
  profiles_.clear();
  known_.clear();
  for (std::size_t type = 0; type < scenario_.types.size(); ++type)
    number_of({static_cast<TypeId>(type)});
  renew(units_.slots());
  most_profiles_ = 2 * profiles_.size() + kSpareProfiles;
}

void UnitStats::trim() {
  if (profiles_.size() > most_profiles_) start_afresh();
}

std::int32_t UnitStats::number_of(const Circumstances& circumstances) {
  const auto [entry, is_new] =
      known_.try_emplace(circumstances, static_cast<std::int32_t>(profiles_.size()));
  if (is_new) profiles_.push_back(std::make_unique<Profile>(scenario_, circumstances));
  return entry->second;
}

void UnitStats::renew(Slot unit) {
  if (!numbers_) return;
  Circumstances circumstances{.type = units_.type_of(unit),
                              .weapon = arms_.wielded(unit).value_or(0),
                              .is_unfinished = finish_tick_ && (*finish_tick_)[unit] != 0};
  for (std::int32_t weapon = 0; weapon < scenario_.type(circumstances.type).weapon_count();
       ++weapon)
    circumstances.spent_weapons |= arms_.is_usable(unit, weapon) ? 0U : 1U << weapon;
  for (std::size_t status = 0; status < scenario_.statuses.size(); ++status) {
    circumstances.stacks[status] =
        static_cast<std::uint8_t>(statuses_.state_of(unit, static_cast<StatusId>(status)).stacks);
  }
  (*numbers_)[unit] = number_of(circumstances);
}

void UnitStats::renew(SlotRange units) {
  if (!numbers_) return;
  for (const Slot unit : units) renew(unit);
}

void UnitStats::apply_status(Slot unit, StatusId status, std::optional<std::int32_t> ticks) {
  if (statuses_.apply(unit, status, ticks.value_or(scenario_.statuses[raw(status)].duration_ticks)))
    renew(unit);
}

void UnitStats::remove_status(Slot unit, StatusId status) {
  if (statuses_.remove(unit, status)) renew(unit);
}

void UnitStats::expire_statuses() {
  changed_.clear();
  statuses_.expire(changed_);
  for (const Slot unit : changed_) renew(unit);
}

void UnitStats::set_upgrade_level(TeamId team, UpgradeId upgrade, std::int32_t level) {
  statuses_.set_level(team, upgrade, level);
  for (const Slot unit : units_.slots()) {
    if (units_.team_of(unit) == team) renew(unit);
  }
}

void UnitStats::wield(Slot unit, std::int32_t weapon) {
  arms_.wield(unit, weapon);
  renew(unit);
}

void UnitStats::spend_shot(Slot unit, std::int32_t weapon) {
  if (arms_.spend_shot(unit, weapon)) renew(unit);
}

void UnitStats::refill_ammunition(Slot unit) {
  arms_.refill(unit);
  renew(unit);
}

void UnitStats::set_finish_tick(Slot unit, std::int32_t tick) {
  finish_tick_.value()[unit] = tick;
  renew(unit);
}

}  // namespace phalanx::sim
