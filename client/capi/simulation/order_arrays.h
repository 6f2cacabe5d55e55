#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "client/capi/include/phalanx_learning.h"
#include "client/capi/simulation/tick_orders.h"
#include "sim/world.h"

namespace phalanx::capi {

// A caller's parallel arrays of orders, of which the last two may be null.
struct OrderArrays {
  const std::int32_t* kinds = nullptr;
  const double* to_cm = nullptr;
  const std::int32_t* targets = nullptr;
  std::uint32_t flags = 0;

  // A valid order but for its unit and team, or nothing for PHALANX_NO_ORDER.
  std::optional<UnitOrder> read(std::size_t index, const sim::Scenario& scenario) const;
};

// Adds the order as one from that unit's team.
void address(UnitOrder order, const sim::Units& units, sim::Slot unit, TickOrders& orders);

TickOrders read_unit_orders(const phalanx_unit_orders& given, const sim::World& world);

}  // namespace phalanx::capi
