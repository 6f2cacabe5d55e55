#include "server/match/seats.h"

#include <algorithm>
#include <utility>

namespace phalanx::match {

Seats::Seats(const sim::Scenario& scenario) {
  for (const sim::Team& team : scenario.teams) seats_.push_back({.name = team.name});
}

tl::expected<std::vector<sim::TeamId>, wire::Goodbye> Seats::check_claim(const wire::Hello& hello,
                                                                         Instant now) const {
  std::vector<sim::TeamId> teams;
  for (const std::string& name : hello.seats) {
    const auto seat = std::ranges::find(seats_, name, &Seat::name);
    if (seat == seats_.end()) return tl::make_unexpected(unknown_seat(name));

    const bool is_returning = !seat->token.empty() && seat->token == hello.token;
    const bool is_reserved = !seat->token.empty() && now < seat->reserved_until;
    if (!is_returning && (seat->holder || is_reserved)) {
      const char* why = seat->holder ? "' has a player" : "' is kept for its player to return";
      return tl::make_unexpected(wire::Goodbye{wire::GoodbyeReason::kSeatTaken, "'" + name + why});
    }
    const sim::TeamId team{static_cast<std::int32_t>(seat - seats_.begin())};
    if (std::ranges::count(teams, team) == 0) teams.push_back(team);
  }
  return teams;
}

wire::Goodbye Seats::unknown_seat(const std::string& name) const {
  std::string known;
  for (const Seat& seat : seats_) known += (known.empty() ? "" : ", ") + seat.name;
  return {wire::GoodbyeReason::kUnknownSeat,
          "there is no team '" + name + "'; the teams are " + known};
}

void Seats::occupy(sim::TeamId team, ClientId client, const std::string& token) {
  Seat& seat = seats_[raw(team)];
  seat.holder = client;
  seat.token = token;
  seat.newly_vacated = false;
}

void Seats::vacate(sim::TeamId team, Instant reserved_until) {
  Seat& seat = seats_[raw(team)];
  seat.holder.reset();
  seat.reserved_until = reserved_until;
  seat.newly_vacated = true;
}

std::vector<std::string> Seats::names() const {
  std::vector<std::string> names;
  names.reserve(seats_.size());
  for (const Seat& seat : seats_) names.push_back(seat.name);
  return names;
}

std::vector<std::uint8_t> Seats::take_vacated() {
  std::vector<std::uint8_t> teams;
  for (std::size_t team = 0; team < seats_.size(); ++team) {
    if (std::exchange(seats_[team].newly_vacated, false)) {
      teams.push_back(static_cast<std::uint8_t>(team));
    }
  }
  return teams;
}

}  // namespace phalanx::match
