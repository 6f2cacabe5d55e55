#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "protocol/wire/messages.h"
#include "sim/state/hashes.h"

namespace phalanx::sim {
class World;
}

// What a world has to tell its players, in the wire's terms and with its texts made printable.
namespace phalanx::desync {

// The last step's failed orders, and then its messages. `sequences` are the numbers of the first
// orders of that step's input.
std::vector<wire::Notice> notices_of(const sim::World& world,
                                     std::span<const std::uint32_t> sequences = {});

// Of a match that ends at this tick because its battle has, or else for want of more ticks.
wire::EndCause end_cause_of(const sim::World& world);

// Without its seats.
wire::MatchEnd result_of(const sim::World& world, sim::TickHashes hashes, wire::EndCause cause);

}  // namespace phalanx::desync
