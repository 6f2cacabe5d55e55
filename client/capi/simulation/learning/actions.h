#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "client/capi/simulation/tick_orders.h"
#include "sim/world.h"

// The numbered actions, PHALANX_ACTION_. `enemies` are the UIDs in an agent's observation.
namespace phalanx::capi {

// Sets a 1 for each action that the unit can take. `unit` may be kNobody.
void write_action_mask(const sim::World& world, sim::Slot unit,
                       std::span<const std::int32_t> enemies, std::span<std::uint8_t> mask);

// For an action that its mask allows. Nothing if the unit is doing that already.
std::optional<UnitOrder> order_for_action(const sim::World& world, sim::Slot unit,
                                          std::int32_t action,
                                          std::span<const std::int32_t> enemies,
                                          std::uint32_t ticks_per_step);

}  // namespace phalanx::capi
