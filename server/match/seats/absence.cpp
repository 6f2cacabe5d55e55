#include "server/match/seats/absence.h"

#include <algorithm>

#include "sim/bots/bot.h"

namespace phalanx::match {
namespace {

using wire::SeatOutcome;

std::vector<std::uint32_t> count_units_by_team(const sim::World& world) {
  std::vector<std::uint32_t> counts(world.scenario().teams.size());
  for (const std::int32_t team : world.state().units.team.values()) ++counts[team];
  return counts;
}

bool has_surrendered(const sim::World& world, sim::TeamId team) {
  return world.state().teams.surrendered[sim::Teams::slot_of(team)] != 0;
}

// Such a player has nothing left to do, and may go without losing a share in the result.
bool has_fallen_before_its_allies(const sim::World& world, const Seats& seats, const Seat& seat) {
  const std::vector<std::uint32_t> units = count_units_by_team(world);
  return units[raw(seat.team)] == 0 && std::ranges::any_of(seats.all(), [&](const Seat& other) {
           return other.alliance == seat.alliance && units[raw(other.team)] > 0;
         });
}

SeatOutcome outcome_of(const Seat& seat, const sim::World& world, wire::EndCause cause) {
  if (seat.state == wire::SeatState::kForfeited) return SeatOutcome::kForfeited;
  if (has_surrendered(world, seat.team)) return SeatOutcome::kSurrendered;
  if (const sim::Outcome outcome = world.outcome(); outcome.finished()) {
    if (!outcome.winner) return SeatOutcome::kDrew;
    return *outcome.winner == world.scenario().alliance_of(seat.team) ? SeatOutcome::kWon
                                                                      : SeatOutcome::kLost;
  }
  const bool walked_out =
      cause == wire::EndCause::kAbandoned && (seat.is_required || !seat.player.empty());
  const bool never_came = cause == wire::EndCause::kNotReady && seat.is_required &&
                          seat.state != wire::SeatState::kReady;
  return walked_out || never_came ? SeatOutcome::kAbandoned : SeatOutcome::kUndecided;
}

}  // namespace

void add_orders_for_absent(const sim::World& world, Seats& seats, sim::TickInput& input) {
  for (const Seat& seat : seats.all()) {
    if (seat.state == wire::SeatState::kBot) {
      for (sim::Order& order :
           bots::choose_orders(world, seat.team, {.sees_through_fog = seats.bot_sees_all()})) {
        sim::TeamOrder given{seat.team, std::move(order)};
        if (world.check_order(given)) input.orders.push_back(std::move(given));
      }
    } else if (seat.state == wire::SeatState::kForfeited && !seat.has_been_surrendered) {
      if (has_surrendered(world, seat.team) || has_fallen_before_its_allies(world, seats, seat)) {
        seats[seat.team].state = wire::SeatState::kHolding;
      } else {
        seats[seat.team].has_been_surrendered = true;
        input.orders.push_back({seat.team, {.kind = sim::OrderKind::kSurrender}});
      }
    }
  }
}

std::vector<wire::SeatResult> seat_results(const sim::World& world, const Seats& seats,
                                           wire::EndCause cause) {
  const std::vector<std::uint32_t> units = count_units_by_team(world);
  std::vector<wire::SeatResult> results;
  for (const Seat& seat : seats.all()) {
    results.push_back({seat.name, seat.alliance, outcome_of(seat, world, cause), seat.state,
                       seat.player, units[raw(seat.team)], seat.orders, seat.pauses,
                       seat.disconnects});
  }
  return results;
}

}  // namespace phalanx::match
