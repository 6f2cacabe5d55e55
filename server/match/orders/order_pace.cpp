#include "server/match/orders/order_pace.h"

#include <algorithm>
#include <cassert>
#include <set>
#include <vector>

namespace phalanx::match {
namespace {

// Whoever they belong to, since that too has to be found out.
std::vector<sim::Slot> units_named_by(const sim::Selection& selection, const sim::World& world) {
  if (selection.kind == sim::SelectionKind::kRectangle) {
    return world.units_in(selection.rectangle_subcm);
  }
  std::vector<sim::Slot> units;
  for (const sim::Uid uid : selection.uids) {
    if (const auto unit = world.state().units.find(uid)) units.push_back(*unit);
  }
  return units;
}

std::size_t regiment_size(std::int32_t id, const sim::State& state) {
  const auto regiment = state.regiments.find_key(id);
  return regiment ? state.regiments.members(*regiment, state.units).size() : 0;
}

std::size_t units_taken_in(const sim::Order& order, const sim::World& world) {
  const sim::State& state = world.state();
  if (order.units.kind == sim::SelectionKind::kRegiment) {
    return regiment_size(raw(order.units.regiment), state);
  }
  const std::vector<sim::Slot> named = units_named_by(order.units, world);
  if (order.kind != sim::OrderKind::kSetFormation) return named.size();
  std::set<std::int32_t> regiments;
  for (const sim::Slot unit : named) regiments.insert(state.units.regiment[unit]);
  std::size_t members = 0;
  for (const std::int32_t id : regiments) members += regiment_size(id, state);
  return members;
}

}  // namespace

void OrderPace::start_tick(const sim::World& world) {
  const auto units = std::max<std::int64_t>(kLeastWorldUnits, std::ssize(world.state().units));
  const std::int64_t paid_units = kWorldsPerSecond * units / world.scenario().tick_rate_hz;
  owed_units_ = std::max<std::int64_t>(0, owed_units_ - paid_units);
  room_units_ = kWorldsAtOnce * units;
}

void OrderPace::charge(const sim::Order& order, const sim::World& world) {
  assert(has_room());  // which bounds the debt to one order
  owed_units_ += static_cast<std::int64_t>(units_taken_in(order, world));
}

}  // namespace phalanx::match
