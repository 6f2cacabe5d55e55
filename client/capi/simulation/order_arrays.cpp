#include "client/capi/simulation/order_arrays.h"

#include <algorithm>
#include <array>

#include "client/capi/core/boundary.h"
#include "client/capi/core/orders.h"

namespace phalanx::capi {
namespace {

constexpr std::array<std::int32_t, 8> kKindsInArrays{PHALANX_ORDER_MOVE,
                                                     PHALANX_ORDER_ATTACK_MOVE,
                                                     PHALANX_ORDER_PATROL,
                                                     PHALANX_ORDER_STOP,
                                                     PHALANX_ORDER_HOLD,
                                                     PHALANX_ORDER_ATTACK_UNIT,
                                                     PHALANX_ORDER_ATTACK_OBSTACLE,
                                                     PHALANX_ORDER_ATTACK_REGIMENT};

constexpr std::uint32_t kTargetTerms =
    sim::order_term::kTarget | sim::order_term::kObstacle | sim::order_term::kTargetRegiment;

[[noreturn]] void fail_on_entry(std::size_t index, std::string_view kind, std::string_view fault) {
  throw Failure(PHALANX_ERROR_ORDER, "order " + std::to_string(index) + " of the arrays, " +
                                         std::string(kind) + ", " + std::string(fault));
}

}  // namespace

std::optional<UnitOrder> OrderArrays::read(std::size_t index, const sim::Scenario& scenario) const {
  check_flags(flags, PHALANX_ORDER_FLAG_QUEUED | PHALANX_ORDER_FLAG_STRAIGHT, "the orders' flags");
  const std::int32_t kind = kinds[index];
  if (kind == PHALANX_NO_ORDER) return std::nullopt;
  if (std::ranges::find(kKindsInArrays, kind) == kKindsInArrays.end()) {
    fail_on_entry(index, "kind " + std::to_string(kind), "is not a move, a halt or an attack");
  }
  UnitOrder order{.kind = static_cast<sim::OrderKind>(kind),
                  .queued = (flags & PHALANX_ORDER_FLAG_QUEUED) != 0,
                  .pathfind = (flags & PHALANX_ORDER_FLAG_STRAIGHT) == 0};
  const sim::OrderTraits traits = sim::traits_of(order.kind);
  if (traits.rules_version > scenario.rules_version) {
    fail_on_entry(index, traits.name,
                  "needs rules version " + std::to_string(traits.rules_version));
  }
  if (traits.needs(sim::order_term::kTo)) {
    if (to_cm == nullptr) fail_on_entry(index, traits.name, "needs to_cm");
    order.to_subcm = {read_subcm(to_cm[2 * index], "each of to_cm"),
                      read_subcm(to_cm[2 * index + 1], "each of to_cm")};
  }
  if (traits.needs(kTargetTerms)) {
    if (targets == nullptr || targets[index] < 1) {
      fail_on_entry(index, traits.name, "needs a target of 1 or more");
    }
    order.target = targets[index];
  }
  return order;
}

void address(UnitOrder order, const sim::Units& units, sim::Slot unit, TickOrders& orders) {
  order.unit = units.uid(unit);
  order.team = static_cast<std::uint8_t>(units.team[unit]);
  orders.add(order);
}

TickOrders read_unit_orders(const phalanx_unit_orders& given, const sim::World& world) {
  check_flags(given.reserved, 0, "the orders' reserved member");
  const auto uids = list_to_read(given.uids, given.count, sim::bounds::kMaxUnits, "uids");
  const auto kinds = list_to_read(given.kinds, given.count, sim::bounds::kMaxUnits, "kinds");
  const OrderArrays arrays{kinds.data(), given.to_cm, given.targets, given.flags};
  const sim::State& state = world.state();
  TickOrders orders;
  for (std::size_t index = 0; index < uids.size(); ++index) {
    const std::optional<UnitOrder> order = arrays.read(index, world.scenario());
    if (!order) continue;
    if (uids[index] < 1 || uids[index] > state.globals.last_uid[sim::Globals::kRow]) {
      fail_on_entry(index, sim::traits_of(order->kind).name,
                    "is for unit " + std::to_string(uids[index]) + ", which has never lived");
    }
    if (const auto unit = state.units.find_key(uids[index])) {
      address(*order, state.units, *unit, orders);
    }
  }
  return orders;
}

}  // namespace phalanx::capi
