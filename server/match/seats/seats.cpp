#include "server/match/seats/seats.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "server/match/seats/seat_names.h"

namespace phalanx::match {

using wire::SeatState;

Seats::Seats(const sim::Scenario& scenario, const PlayRules& rules, Effects& effects)
    : rules_(rules), effects_(effects) {
  for (const sim::Team& declared : scenario.teams) {
    const auto team = static_cast<sim::TeamId>(seats_.size());
    const bool is_bots = lists_seat(rules.bot_seats, scenario, team);
    seats_.push_back({.team = team,
                      .name = declared.name,
                      .alliance = scenario.alliances[raw(declared.alliance)],
                      .is_required = !is_bots && lists_seat(rules.required_seats, scenario, team),
                      .is_bots = is_bots,
                      .state = is_bots ? SeatState::kBot : SeatState::kEmpty});
  }
}

void Seats::occupy(sim::TeamId team, ClientId client, const std::string& identity,
                   const std::string& player) {
  Seat& seat = (*this)[team];
  assert(!seat.holder && seat.state != SeatState::kForfeited);
  seat.state = SeatState::kLoading;
  seat.holder = client;
  seat.identity = identity;
  seat.player = player;
  seat.newly_vacated = false;
  has_had_players_ = has_started_;
}

void Seats::vacate(sim::TeamId team, bool may_return) {
  Seat& seat = (*this)[team];
  assert(seat.is_attended());
  seat.holder.reset();
  seat.newly_vacated = true;
  if (!may_return) return give_up_on(seat);
  ++seat.disconnects;
  seat.state = SeatState::kAway;
  seat.grace_left = rules_.grace_period;
}

void Seats::start_play() {
  assert(!has_started_);
  has_started_ = true;
  has_had_players_ = any_is_attended();
  for (Seat& seat : seats_) {
    if (seat.is_required && !seat.is_attended()) give_up_on(seat);
    if (seat.state == SeatState::kUnready) seat.state = SeatState::kReady;
  }
}

void Seats::pass_time(Duration elapsed) {
  for (Seat& seat : seats_) {
    if (seat.state != SeatState::kAway) continue;
    seat.grace_left -= elapsed;
    if (seat.grace_left <= Duration::zero()) give_up_on(seat);
  }
}

void Seats::give_up_on(Seat& seat) {
  assert(!seat.holder);
  if (seat.is_bots || (has_started_ && rules_.on_absence == Absence::kBot)) {
    seat.state = SeatState::kBot;
  } else if (!has_started_) {
    seat.state = SeatState::kEmpty;
  } else {
    seat.state = rules_.on_absence == Absence::kHold ? SeatState::kHolding : SeatState::kForfeited;
  }
  effects_.emplace_back(
      Log{"seat " + seat.name + " has no player (" + std::string(name_of(seat.state)) + ")"});
}

bool Seats::are_required_ready() const {
  return std::ranges::all_of(seats_, [](const Seat& seat) {
    return !seat.is_required || seat.state == SeatState::kReady;
  });
}

bool Seats::any_is_attended() const { return std::ranges::any_of(seats_, &Seat::is_attended); }

std::vector<wire::SeatStatus> Seats::statuses() const {
  std::vector<wire::SeatStatus> statuses;
  statuses.reserve(seats_.size());
  for (const Seat& seat : seats_) {
    statuses.push_back(
        {seat.name, seat.alliance, seat.state, seat.player, seat.is_required, pauses_left(seat),
         seat.state == SeatState::kAway ? whole_ms(seat.grace_left) : 0, absence_of(seat)});
  }
  return statuses;
}

std::vector<std::uint8_t> Seats::take_vacated() {
  std::vector<std::uint8_t> teams;
  for (Seat& seat : seats_) {
    if (std::exchange(seat.newly_vacated, false)) {
      teams.push_back(static_cast<std::uint8_t>(seat.team));
    }
  }
  return teams;
}

}  // namespace phalanx::match
