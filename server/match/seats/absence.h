#pragma once

#include <vector>

#include "server/match/seats/seats.h"
#include "sim/world.h"

// What the seats without a player mean for the world, and what the world means for each seat.
namespace phalanx::match {

// Adds the bot's orders, and the surrender of each seat that has forfeited.
void add_orders_for_absent(const sim::World& world, Seats& seats, sim::TickInput& input);

std::vector<wire::SeatResult> seat_results(const sim::World& world, const Seats& seats,
                                           wire::EndCause cause);

}  // namespace phalanx::match
