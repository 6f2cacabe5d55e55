#include "client/capi/simulation/tick_orders.h"

#include <optional>
#include <utility>

namespace phalanx::capi {
namespace {

// Nothing, unless it expands to just this order again.
std::optional<UnitOrder> unit_order_of(const sim::TeamOrder& whole) {
  const sim::Order& order = whole.order;
  if (order.units.uids.size() != 1 || order.units.uids.front() == sim::Uid{}) return std::nullopt;
  const UnitOrder compact{
      .unit = order.units.uids.front(),
      .to_subcm = order.to_subcm,
      .target = raw(order.target) | raw(order.obstacle) | raw(order.target_regiment),
      .team = static_cast<std::uint8_t>(whole.team),
      .kind = order.kind,
      .queued = order.queued,
      .pathfind = order.pathfind};
  sim::TeamOrder again;
  expand(compact, again);
  return again == whole ? std::optional(compact) : std::nullopt;
}

}  // namespace

void expand(const UnitOrder& order, sim::TeamOrder& whole) {
  std::vector<sim::Uid> uids = std::move(whole.order.units.uids);
  uids.assign(1, order.unit);
  const auto target_if = [&](sim::OrderKind kind) { return order.kind == kind ? order.target : 0; };
  whole = {sim::TeamId{order.team},
           {.kind = order.kind,
            .units = {.kind = sim::SelectionKind::kUids, .uids = std::move(uids)},
            .queued = order.queued,
            .pathfind = order.pathfind,
            .to_subcm = order.to_subcm,
            .target = sim::Uid{target_if(sim::OrderKind::kAttackUnit)},
            .obstacle = sim::ObstacleId{target_if(sim::OrderKind::kAttackObstacle)},
            .target_regiment = sim::RegimentId{target_if(sim::OrderKind::kAttackRegiment)}}};
}

TickOrders::TickOrders(std::vector<sim::TeamOrder> orders) {
  reserve(orders.size());
  for (sim::TeamOrder& order : orders) add(std::move(order));
}

void TickOrders::add(sim::TeamOrder order) {
  if (const std::optional<UnitOrder> compact = unit_order_of(order)) return add(*compact);
  others_.push_back(std::move(order));
  entries_.push_back({.target = static_cast<std::int32_t>(others_.size() - 1)});
}

void TickOrders::append(const TickOrders& later) {
  for (const UnitOrder& entry : later.entries_) {
    if (entry.unit == sim::Uid{}) {
      add(later.others_[entry.target]);
    } else {
      add(entry);
    }
  }
}

std::size_t TickOrders::size_bytes() const {
  std::size_t bytes = entries_.capacity() * sizeof(UnitOrder);
  for (const sim::TeamOrder& other : others_) {
    bytes += sizeof other + other.order.units.uids.size() * sizeof(sim::Uid);
  }
  return bytes;
}

void TickOrders::fill(std::size_t index, sim::TeamOrder& order) const {
  const UnitOrder& entry = entries_[index];
  if (entry.unit != sim::Uid{}) return expand(entry, order);
  order = others_[entry.target];
}

void TickOrders::fill(sim::Tick tick, sim::TickInput& input) const {
  input.tick = tick;
  input.orders.resize(size());
  for (std::size_t index = 0; index < size(); ++index) fill(index, input.orders[index]);
}

}  // namespace phalanx::capi
