#include "sim/game/production.h"

#include <algorithm>
#include <queue>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "sim/game/placement.h"
#include "sim/unit_events.h"

namespace phalanx::sim {
namespace {

bool has_a_queue(const UnitType& type) { return !type.trains.empty() || !type.researches.empty(); }

}  // namespace

Production::Entries::Entries(const Scenario& scenario)
    : Table("queue_entries", "id", bounds::kMaxEntriesOfAllQueues),
      building(*this, "building", bounds::kId),
      team(*this, "team", bounds::index_below(scenario.teams.size())),
      item(*this, "item", bounds::index_below(scenario.types.size() + scenario.upgrades.size())),
      finish_tick(*this, "finish_tick", bounds::kFutureTick) {}

Production::Fields::Fields(const Scenario& scenario, State& state)
    : entries(scenario),
      queue_length(state.units, "queue_length", {0, bounds::kMaxQueueEntries}),
      has_rally_point(state.units, "has_rally_point", bounds::kFlag),
      rally_point(state.units, "rally_point", bounds::kPositionSubcm) {
  state.added_tables.push_back(&entries);
}

Production::Production(const GameParts& parts, Treasury& treasury)
    : parts_(parts), treasury_(treasury) {
  if (std::ranges::any_of(parts.scenario.types, has_a_queue))
    fields_ = std::make_unique<Fields>(parts.scenario, parts.state);
}

std::optional<UpgradeId> Production::upgrade_of(std::int32_t item) const {
  const auto types = static_cast<std::int32_t>(parts_.scenario.types.size());
  return item >= types ? std::optional(UpgradeId{item - types}) : std::nullopt;
}

Production::Item Production::item(std::int32_t number) const {
  if (const std::optional<UpgradeId> id = upgrade_of(number)) {
    const Upgrade& upgrade = parts_.scenario.upgrades[raw(*id)];
    return {upgrade.name, upgrade.price_milli, 1, upgrade.build_ticks};
  }
  const UnitType& type = parts_.scenario.types[number];
  return {type.name, type.price_milli, type.squad_size, type.build_ticks};
}

bool Production::makes(Slot building, std::int32_t item) const {
  const UnitType& type = parts_.type_of(building);
  const std::optional<UpgradeId> upgrade = upgrade_of(item);
  return upgrade ? std::ranges::count(type.researches, *upgrade) > 0
                 : std::ranges::count(type.trains, TypeId{item}) > 0;
}

bool Production::has_levels_left(TeamId team, std::int32_t item) const {
  const std::optional<UpgradeId> upgrade = upgrade_of(item);
  if (!upgrade) return true;
  const Entries& entries = fields_->entries;
  std::int32_t level = parts_.stats.statuses().level(team, *upgrade);
  for (const Slot entry : entries.slots())
    level += entries.item[entry] == item && entries.team[entry] == raw(team) ? 1 : 0;
  const StatusId status = parts_.scenario.upgrades[raw(*upgrade)].status;
  return level < parts_.scenario.statuses[raw(status)].max_stacks;
}

Done Production::order(const TeamOrder& order, std::span<const Slot> units) {
  const Order& given = order.order;
  if (!std::ranges::any_of(units, [&](Slot unit) { return has_a_queue(parts_.type_of(unit)); }))
    return tl::make_unexpected("none of these units makes anything");
  if (given.kind == OrderKind::kCancel) return cancel(given.count, units);
  if (given.kind == OrderKind::kSetRally) return set_rally_point(given.to_subcm, units);
  if (given.kind == OrderKind::kResearch) {
    const auto upgrade = find_named<std::size_t>(parts_.scenario.upgrades, given.custom_name);
    return enqueue(order.team,
                   static_cast<std::int32_t>(parts_.scenario.types.size() + upgrade.value()), 1,
                   units);
  }
  return enqueue(order.team, raw(given.type), given.count, units);
}

// Each goes to the shortest queue.
Done Production::enqueue(TeamId team, std::int32_t number, std::int32_t count,
                         std::span<const Slot> units) {
  using Wait = std::tuple<bool, std::int32_t, Slot>;
  const auto wait_at = [&](Slot building) {
    return Wait(parts_.stats.of(building).is_unfinished, fields_->queue_length[building], building);
  };
  std::priority_queue<Wait, std::vector<Wait>, std::greater<>> waits;
  for (const Slot unit : units) {
    if (makes(unit, number)) waits.push(wait_at(unit));
  }
  if (waits.empty()) return tl::unexpected("none of these units makes " + item(number).name);
  for (std::int32_t queued = 0; queued < count; ++queued) {
    const Slot building = std::get<Slot>(waits.top());
    if (Done added = add_entry(team, number, building); !added) {
      return queued == 0 ? added
                         : tl::unexpected("only " + std::to_string(queued) + " of " +
                                          std::to_string(count) + " were queued: " + added.error());
    }
    waits.pop();
    waits.push(wait_at(building));
  }
  return {};
}

Done Production::add_entry(TeamId team, std::int32_t number, Slot building) {
  const Item wanted = item(number);
  Entries& entries = fields_->entries;
  Column& queue_length = fields_->queue_length;
  if (parts_.stats.of(building).is_unfinished)
    return tl::make_unexpected("the building is not finished yet");
  if (queue_length[building] == bounds::kMaxQueueEntries ||
      !entries.has_room(1, entries.last_key())) {
    return tl::make_unexpected("the queue is full");
  }
  if (!has_levels_left(team, number))
    return tl::unexpected(wanted.name + " is done or in a queue already");
  if (Done paid = treasury_.can_pay(team, wanted.price_milli, wanted.count); !paid) return paid;

  treasury_.pay(team, wanted.price_milli, wanted.count);
  const Slot entry = entries.append_row(entries.last_key() + 1);
  entries.building[entry] = parts_.state.units.key()[building];
  entries.team[entry] = raw(team);
  entries.item[entry] = number;
  ++queue_length[building];
  return {};
}

Done Production::cancel(std::int32_t count, std::span<const Slot> units) {
  const Entries& entries = fields_->entries;
  std::unordered_map<std::int32_t, std::int32_t> to_cancel;
  for (const Slot unit : units) {
    if (fields_->queue_length[unit] > 0) to_cancel[parts_.state.units.key()[unit]] = count;
  }
  if (to_cancel.empty()) return tl::make_unexpected("the queue is empty");
  std::vector<Slot> cancelled;
  for (std::size_t row = entries.size(); row-- > 0;) {
    const auto left = to_cancel.find(entries.building[slot_at(row)]);
    if (left == to_cancel.end() || left->second == 0) continue;
    --left->second;
    refund(cancelled.emplace_back(slot_at(row)));
  }
  std::ranges::reverse(cancelled);
  remove(cancelled);
  return {};
}

Done Production::set_rally_point(Vec2 point, std::span<const Slot> units) {
  for (const Slot unit : units) {
    if (!has_a_queue(parts_.type_of(unit))) continue;
    fields_->has_rally_point[unit] = 1;
    fields_->rally_point.set(unit, point);
  }
  return {};
}

void Production::refund(Slot entry) {
  const Item unmade = item(fields_->entries.item[entry]);
  treasury_.receive(TeamId{fields_->entries.team[entry]}, unmade.price_milli, unmade.count);
}

void Production::remove(std::span<const Slot> entries) {
  for (const Slot entry : entries) {
    if (const auto building = parts_.state.units.find_key(fields_->entries.building[entry]))
      fields_->queue_length[*building] = std::max(0, fields_->queue_length[*building] - 1);
  }
  fields_->entries.remove_rows(entries, parts_.workers);
}

void Production::update() {
  if (!fields_) return;
  Entries& entries = fields_->entries;
  std::unordered_set<std::int32_t> busy;
  std::vector<Slot> ended;
  for (const Slot entry : entries.slots()) {
    const std::optional<Slot> building = parts_.state.units.find_key(entries.building[entry]);
    if (!building) {
      refund(ended.emplace_back(entry));
      continue;
    }
    if (busy.contains(entries.building[entry])) continue;
    std::int32_t& finish_tick = entries.finish_tick[entry];
    if (finish_tick == 0)
      finish_tick = parts_.now() + std::max(1, item(entries.item[entry]).build_ticks);
    if (finish_tick <= parts_.now() && deliver(*building, entries.item[entry])) {
      ended.push_back(entry);
    } else {
      busy.insert(entries.building[entry]);
    }
  }
  remove(ended);
}

// A squad waits while the world has no room for it.
bool Production::deliver(Slot building, std::int32_t item) {
  const Units& units = parts_.state.units;
  const TeamId team = units.team_of(building);
  if (const std::optional<UpgradeId> upgrade = upgrade_of(item)) {
    parts_.stats.set_upgrade_level(team, *upgrade,
                                   parts_.stats.statuses().level(team, *upgrade) + 1);
    Event event = event_about(EventKind::kUpgrade, units, building);
    event.object = raw(*upgrade);
    parts_.events.push_back(event);
    return true;
  }
  const Vec2 position = units.position[building];
  const std::optional<Vec2> rally = rally_point(building);
  std::optional<PendingSpawn> squad = squad_beside(
      parts_, team, TypeId{item}, parts_.scenario.types[item].squad_size, position,
      parts_.type_of(building).bound_subcm(), rally ? *rally - position : units.facing[building]);
  if (!squad) return false;
  if (rally) squad->regiment.order = Order{.kind = OrderKind::kAttackMove, .to_subcm = *rally};
  parts_.spawns.add(*std::move(squad));
  return true;
}

std::vector<QueueEntry> Production::queues() const {
  if (!fields_) return {};
  const Entries& entries = fields_->entries;
  std::vector<QueueEntry> all;
  all.reserve(entries.size());
  for (const Slot entry : entries.slots()) {
    const std::optional<UpgradeId> upgrade = upgrade_of(entries.item[entry]);
    all.push_back({Uid{entries.building[entry]}, TeamId{entries.team[entry]},
                   upgrade ? std::nullopt : std::optional(TypeId{entries.item[entry]}), upgrade,
                   Tick{entries.finish_tick[entry]}});
  }
  return all;
}

std::optional<Vec2> Production::rally_point(Slot building) const {
  if (!fields_ || fields_->has_rally_point[building] == 0) return std::nullopt;
  return fields_->rally_point[building];
}

}  // namespace phalanx::sim
