#include "sim/stats/statuses.h"

#include <algorithm>
#include <utility>

namespace phalanx::sim {
namespace {

constexpr std::int32_t kEndlessTick = bounds::kFutureTick.max;

std::int32_t tick_after(std::int32_t from_tick, std::int32_t ticks) {
  if (ticks <= 0) return kEndlessTick;
  return static_cast<std::int32_t>(
      std::min<std::int64_t>(std::int64_t{from_tick} + ticks, kEndlessTick));
}

}  // namespace

Statuses::Fields::Fields(const Status& status, std::size_t type_count, Units& units)
    : end_tick(units, "status_" + status.name + "_end_tick", bounds::kFutureTick),
      by_type(type_count, status.types.empty()) {
  if (status.stacking == Stacking::kStack)
    extra_stacks.emplace(units, "status_" + status.name + "_extra_stacks",
                         Range{0, status.max_stacks - 1});
  for (const TypeId type : status.types) by_type[raw(type)] = true;
}

Statuses::Statuses(const Scenario& scenario, State& state) : scenario_(scenario), state_(state) {
  for (const Status& status : scenario.statuses)
    fields_.emplace_back(status, scenario.types.size(), state.units);
  for (const Upgrade& upgrade : scenario.upgrades) {
    fields_[raw(upgrade.status)].upgrades.push_back(static_cast<UpgradeId>(levels_.size()));
    levels_.emplace_back(state.teams, "upgrade_" + upgrade.name,
                         Range{0, scenario.statuses[raw(upgrade.status)].max_stacks});
  }
}

bool Statuses::can_have(Slot unit, StatusId status) const {
  return fields_[raw(status)].by_type[state_.units.type[unit]];
}

bool Statuses::apply(Slot unit, StatusId status, std::int32_t ticks) {
  Fields& fields = fields_[raw(status)];
  const Stacking rule = scenario_.statuses[raw(status)].stacking;
  std::int32_t& end_tick = fields.end_tick[unit];
  if (end_tick == 0 || rule == Stacking::kRefresh) return keep_up(unit, status, ticks);
  if (rule == Stacking::kExtend) end_tick = tick_after(end_tick, ticks);
  if (!fields.extra_stacks) return false;
  keep_up(unit, status, ticks);
  std::int32_t& extra = (*fields.extra_stacks)[unit];
  return std::exchange(extra, std::min(extra + 1, fields.extra_stacks->bounds().max)) != extra;
}

bool Statuses::keep_up(Slot unit, StatusId status, std::int32_t ticks) {
  if (!can_have(unit, status)) return false;
  std::int32_t& end_tick = fields_[raw(status)].end_tick[unit];
  return std::exchange(end_tick, std::max(end_tick, tick_after(raw(state_.tick()), ticks))) == 0;
}

bool Statuses::remove(Slot unit, StatusId status) {
  Fields& fields = fields_[raw(status)];
  if (fields.extra_stacks) (*fields.extra_stacks)[unit] = 0;
  return std::exchange(fields.end_tick[unit], 0) != 0;
}

void Statuses::expire(std::vector<Slot>& changed) {
  // Less one and unsigned, the 0 of a unit without the status is the latest end of all.
  const auto now = static_cast<std::uint32_t>(raw(state_.tick()));
  for (std::size_t status = 0; status < fields_.size(); ++status) {
    const std::span<const std::int32_t> end_ticks = fields_[status].end_tick.values();
    for (std::size_t row = 0; row < end_ticks.size(); ++row) {
      if (static_cast<std::uint32_t>(end_ticks[row] - 1) >= now) continue;
      remove(slot_at(row), static_cast<StatusId>(status));
      changed.push_back(slot_at(row));
    }
  }
}

StatusState Statuses::state_of(Slot unit, StatusId status) const {
  if (!can_have(unit, status)) return {};
  const Fields& fields = fields_[raw(status)];
  std::int32_t lasting = 0;
  for (const UpgradeId upgrade : fields.upgrades)
    lasting = std::max(lasting, level(state_.units.team_of(unit), upgrade));
  const std::int32_t end_tick = fields.end_tick[unit];
  const std::int32_t own =
      end_tick == 0 ? 0 : 1 + (fields.extra_stacks ? (*fields.extra_stacks)[unit] : 0);
  if (own <= lasting) return {lasting};
  return {own, Tick{end_tick == kEndlessTick ? 0 : end_tick}};
}

void Statuses::set_level(TeamId team, UpgradeId upgrade, std::int32_t level) {
  Column& levels = levels_[raw(upgrade)];
  levels[Teams::slot_of(team)] = std::clamp(level, 0, levels.bounds().max);
}

}  // namespace phalanx::sim
