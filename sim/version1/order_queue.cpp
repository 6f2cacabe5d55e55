#include "sim/version1/order_queue.h"

#include "sim/version1/assign.h"

namespace phalanx::sim::version1 {

OrderQueue::UnitQueue& OrderQueue::queue_of(Slot unit) {
  if (by_unit_.empty()) {
    by_unit_.resize(units_.size());
    for (const Slot row : queue_.slots()) {
      if (const auto owner = units_.find_key(queue_.uid[row])) {
        ++by_unit_[raw(*owner)].depth;
        by_unit_[raw(*owner)].last_row = row;
      }
    }
  }
  return by_unit_[raw(unit)];
}

void OrderQueue::replace(Slot unit, const Assignment& assignment) {
  assign(units_, unit, assignment);
  if (queue_.size() > 0) {
    queue_of(unit) = {.first_valid_row = static_cast<std::uint32_t>(queue_.size())};
  }
}

void OrderQueue::append(Slot unit, const Assignment& assignment) {
  UnitQueue& own = queue_of(unit);
  if (own.depth >= bounds::kMaxQueuedOrdersPerUnit || !queue_.has_room(1, queue_.last_key()))
    return;
  own.last_row = queue_.append_row(queue_.last_key() + 1);
  ++own.depth;
  queue_.uid[own.last_row] = raw(units_.uid(unit));
  queue_.order.set(own.last_row, assignment);
}

Vec2 OrderQueue::final_position(Slot unit) {
  const UnitQueue& own = queue_of(unit);
  if (own.depth > 0) return queue_.order.goal[own.last_row];
  return units_.is_under_way(unit) ? units_.order.goal[unit] : units_.position[unit];
}

void OrderQueue::commit(Workers& workers) {
  if (by_unit_.empty()) return;
  spent_rows_.clear();
  for (const Slot row : queue_.slots()) {
    const auto owner = units_.find_key(queue_.uid[row]);
    if (owner && raw(row) < by_unit_[raw(*owner)].first_valid_row) spent_rows_.push_back(row);
  }
  queue_.remove_rows(spent_rows_, workers);
  by_unit_.clear();
}

void OrderQueue::advance(Workers& workers) {
  spent_rows_.clear();
  for (const Slot row : queue_.slots()) {
    const auto owner = units_.find_key(queue_.uid[row]);
    if (owner && units_.is_under_way(*owner)) continue;
    if (owner) assign(units_, *owner, queue_.order[row]);
    spent_rows_.push_back(row);
  }
  queue_.remove_rows(spent_rows_, workers);
}

}  // namespace phalanx::sim::version1
