#pragma once

#include <algorithm>
#include <string>

#include "protocol/wire/messages.h"
#include "sim/state/hashes.h"

namespace phalanx::desync {

constexpr std::uint32_t to_wire(sim::Tick tick) { return static_cast<std::uint32_t>(raw(tick)); }

// A number beyond the last tick that a world can reach becomes that tick.
constexpr sim::Tick tick_from_wire(std::uint32_t tick) {
  return sim::Tick{
      static_cast<std::int32_t>(std::min<std::uint32_t>(tick, sim::bounds::kTick.max))};
}

constexpr wire::HashReport hash_report(sim::Tick tick, sim::TickHashes hashes) {
  return {to_wire(tick), hashes.state, hashes.grid};
}

// Whether the report's key is a unit's UID.
bool names_a_unit(const wire::DesyncReport& report);

// "tick 120, cell (3, -2), uid 17, field health: 100000 on the server, 100001 on the peer"
std::string describe(const wire::DesyncReport& report);

}  // namespace phalanx::desync
