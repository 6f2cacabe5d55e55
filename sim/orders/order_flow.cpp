#include "sim/orders/order_flow.h"

#include <algorithm>

#include "sim/orders/formation.h"

namespace phalanx::sim {
namespace {

// A group goes on without its last quarter after the first wait, and without anyone after the
// second.
constexpr std::int32_t kWaitForStragglersMs = 3'000;
constexpr std::int32_t kLongestWaitMs = 30'000;

}  // namespace

OrderFlow::UnitQueue& OrderFlow::queue_of(Slot unit) {
  const QueuedOrders& queue = army_.state.queued_orders;
  if (by_unit_.empty()) {
    by_unit_.resize(army_.state.units.size());
    for (const Slot row : queue.slots()) {
      if (const auto owner = army_.state.units.find_key(queue.uid[row])) {
        ++by_unit_[raw(*owner)].depth;
        by_unit_[raw(*owner)].last_row = row;
      }
    }
  }
  return by_unit_[raw(unit)];
}

void OrderFlow::give(Slot unit, const Assignment& assignment, const OrderTerms& terms,
                     bool queued) {
  QueuedOrders& queue = army_.state.queued_orders;
  if (!queued) {
    assign(army_, unit, assignment, terms);
    if (queue.size() > 0)
      queue_of(unit) = {.first_valid_row = static_cast<std::uint32_t>(queue.size())};
    return;
  }
  UnitQueue& own = queue_of(unit);
  if (own.depth >= bounds::kMaxQueuedOrdersPerUnit || !queue.has_room(1, queue.last_key())) return;
  own.last_row = queue.append_row(queue.last_key() + 1);
  ++own.depth;
  queue.uid[own.last_row] = army_.state.units.key()[unit];
  queue.order.set(own.last_row, assignment);
  army_.troops.queued.set(own.last_row, terms);
}

Vec2 OrderFlow::final_position(Slot unit) {
  const Units& units = army_.state.units;
  const UnitQueue& own = queue_of(unit);
  if (own.depth > 0) return army_.state.queued_orders.order.goal[own.last_row];
  return units.is_under_way(unit) ? units.order.goal[unit] : units.position[unit];
}

void OrderFlow::commit(Workers& workers) {
  if (by_unit_.empty()) return;
  QueuedOrders& queue = army_.state.queued_orders;
  spent_rows_.clear();
  for (const Slot row : queue.slots()) {
    const auto owner = army_.state.units.find_key(queue.uid[row]);
    if (owner && raw(row) < by_unit_[raw(*owner)].first_valid_row) spent_rows_.push_back(row);
  }
  queue.remove_rows(spent_rows_, workers);
  by_unit_.clear();
}

// 0 for a regiment that is gone.
std::int32_t OrderFlow::middle_unit_of(std::int32_t regiment_id) {
  const auto [entry, is_new] = middle_units_.try_emplace(regiment_id, 0);
  const auto regiment = is_new ? army_.state.regiments.find_key(regiment_id) : std::nullopt;
  if (regiment) {
    const Units& units = army_.state.units;
    const auto middle = middle_unit(units, army_.state.regiments.members(*regiment, units));
    if (middle) entry->second = units.key()[*middle];
  }
  return entry->second;
}

// Returns whether there is still a quarry.
bool OrderFlow::follow_quarry(Slot unit) {
  Units& units = army_.state.units;
  std::int32_t& quarry = units.order.quarry[unit];
  if (units.order.task_of(unit) == Task::kAttackObstacle) {
    const auto obstacle = army_.state.obstacles.find_key(quarry);
    return obstacle && army_.state.obstacles.open[*obstacle] == 0;
  }
  auto victim = units.find_key(quarry);
  if (const std::int32_t regiment = army_.troops.conduct.order.quarry_regiment[unit];
      !victim && regiment != 0) {
    quarry = middle_unit_of(regiment);
    victim = units.find_key(quarry);
  }
  if (victim) units.order.goal.set(unit, units.position[*victim]);
  return victim.has_value();
}

void OrderFlow::follow_quarries() {
  Units& units = army_.state.units;
  middle_units_.clear();
  for (const Slot unit : units.slots()) {
    if (!has_quarry(units.order.task_of(unit)) || follow_quarry(unit)) continue;
    stand_down(army_, unit);
    // Its blood is up: it looks for another enemy as if it had been hit.
    army_.troops.conduct.hurt_tick[unit] = army_.now();
  }
}

void OrderFlow::tally_groups() {
  const Units& units = army_.state.units;
  groups_.clear();
  GroupTally* tally = nullptr;
  std::int32_t last_group = 0;
  for (const Slot unit : units.slots()) {
    const std::int32_t group = army_.troops.conduct.order.group[unit];
    if (group == 0) continue;
    if (group != last_group) tally = &groups_[last_group = group];
    ++tally->units;
    // One that has arrived may since have gone to a friend's aid.
    if (units.arrived[unit] == 0 && units.order.task_of(unit) != Task::kIdle) {
      ++tally->under_way;
    } else {
      tally->longest_wait_ticks = std::max(tally->longest_wait_ticks, units.stalled_ticks[unit]);
    }
  }
}

bool OrderFlow::may_move_on(Slot unit) const {
  const Units& units = army_.state.units;
  const Task task = units.order.task_of(unit);
  const bool is_done = units.arrived[unit] != 0 || task == Task::kIdle;
  const auto entry = groups_.find(army_.troops.conduct.order.group[unit]);
  if (has_quarry(task)) return false;
  if (entry == groups_.end()) return is_done;
  const GroupTally& group = entry->second;
  if (group.under_way == 0) return true;
  if (4 * group.under_way <= group.units)
    return group.longest_wait_ticks >= army_.ticks_in_ms(kWaitForStragglersMs);
  return group.longest_wait_ticks >= army_.ticks_in_ms(kLongestWaitMs) &&
         (is_done || units.order.in_formation[unit] != 0);
}

void OrderFlow::turn_patrol_round(Slot unit) const {
  Units& units = army_.state.units;
  Assignment back = units.order[unit];
  const Vec2 turning_point = back.rally;
  back.rally = units.patrol_return[unit];
  back.goal = bounds::kWorld.nearest_to(
      back.rally +
      Rect::around({}, bounds::kOffsetSubcm.max).nearest_to(back.goal - turning_point));
  if (back.in_formation) back.goal_angle_q16 = angle_q16_of(back.rally - turning_point);
  assign(army_, unit, back, army_.troops.conduct.order[unit]);
  units.patrol_return.set(unit, turning_point);
}

void OrderFlow::advance(Workers& workers) {
  Units& units = army_.state.units;
  QueuedOrders& queue = army_.state.queued_orders;
  std::int32_t tasks = 0;
  for (const std::int32_t task : units.order.task.values()) tasks |= 1 << task;
  const auto any_has = [&](Task task) { return (tasks >> raw(task) & 1) != 0; };
  if (any_has(Task::kAttackUnit) || any_has(Task::kAttackObstacle)) follow_quarries();
  if (queue.size() == 0 && !any_has(Task::kPatrol)) return;

  tally_groups();
  has_queue_.assign(units.size(), false);
  spent_rows_.clear();
  for (const Slot row : queue.slots()) {
    const auto owner = units.find_key(queue.uid[row]);
    if (owner) {
      // Only its first row is due, and it starts one order a tick.
      const bool is_first = !has_queue_[raw(*owner)];
      has_queue_[raw(*owner)] = true;
      if (!is_first || !may_move_on(*owner)) continue;
      assign(army_, *owner, queue.order[row], army_.troops.queued[row]);
    }
    spent_rows_.push_back(row);
  }
  queue.remove_rows(spent_rows_, workers);
  if (!any_has(Task::kPatrol)) return;
  for (const Slot unit : units.slots()) {
    if (units.order.task_of(unit) == Task::kPatrol && !has_queue_[raw(unit)] && may_move_on(unit))
      turn_patrol_round(unit);
  }
}

}  // namespace phalanx::sim
