#include "server/match/seats/admission.h"

#include <algorithm>

#include "server/match/seats/seat_names.h"
#include "sim/rules/versions.h"

namespace phalanx::match {
namespace {

tl::unexpected<wire::Goodbye> turn_away(wire::GoodbyeReason reason, std::string detail) {
  return tl::unexpected(wire::Goodbye{reason, std::move(detail)});
}

std::string describe_versions(std::uint32_t ours, std::uint32_t theirs) {
  return "the match needs version " + std::to_string(ours) + ", and the client has " +
         std::to_string(theirs);
}

std::optional<std::string> rules_lacked_by(const wire::Hello& peer, const sim::Scenario& scenario) {
  const auto features = sim::missing_features(sim::features_needed_by(scenario), peer.features);
  if (peer.rules_version < static_cast<std::uint32_t>(scenario.rules_version)) {
    return describe_versions(scenario.rules_version, peer.rules_version) +
           (features ? "; it also lacks " + *features : "");
  }
  if (features) return "the match needs " + *features + ", which the client lacks";
  return std::nullopt;
}

bool is_free(const Seat& seat) {
  const bool is_kept = seat.state == wire::SeatState::kAway && !seat.identity.empty();
  return !seat.holder && !is_kept && seat.state != wire::SeatState::kForfeited;
}

// One that was given up before play is nobody's.
bool was_taken_by(const Seat& seat, const std::string& identity) {
  return !identity.empty() && seat.identity == identity && seat.state != wire::SeatState::kEmpty;
}

std::string describe_wrong_seat(const Grant& grant, const std::string& wanted) {
  if (grant.seats.empty()) return "the token is a spectator's, and takes no seat";
  std::string granted;
  for (const std::string& name : grant.seats)
    granted += (granted.empty() ? "'" : " or '") + name + "'";
  return "the token is for " + granted + ", not for '" + wanted + "'";
}

}  // namespace

using wire::GoodbyeReason;

void Admission::ban(const std::string& identity) {
  if (!identity.empty()) banned_.insert(identity);
}

Admission::OrRefusal<Admission::Ticket> Admission::consider(const wire::Hello& hello,
                                                            const std::string& origin,
                                                            std::size_t clients_admitted,
                                                            Instant now) {
  if (hello.wire_version != wire::kWireVersion) {
    return turn_away(GoodbyeReason::kWrongWireVersion,
                     describe_versions(wire::kWireVersion, hello.wire_version));
  }
  const auto grant = authoriser_(hello);
  if (!grant) return tl::unexpected(grant.error());
  if (banned_.contains(grant->identity)) {
    return turn_away(GoodbyeReason::kKicked, "this player was kicked from the match");
  }
  if (const auto fits = check_role(hello, *grant); !fits) return tl::unexpected(fits.error());
  const auto seats = choose_seats(hello, *grant);
  if (!seats) return tl::unexpected(seats.error());

  // Spectators cannot lock a player out.
  if (clients_admitted >= limits_.max_clients && seats->empty()) {
    return turn_away(GoodbyeReason::kServerFull,
                     "it has " + std::to_string(clients_admitted) + " clients");
  }
  if (hello.role == wire::Role::kPeer) {
    if (const auto due = count_snapshot(origin, now); !due) return tl::unexpected(due.error());
  }
  return Ticket{*grant, *seats};
}

Admission::OrRefusal<void> Admission::check_role(const wire::Hello& hello,
                                                 const Grant& grant) const {
  if (hello.role == wire::Role::kThin) {
    if (hello.seats.size() <= 1) return {};
    return turn_away(GoodbyeReason::kBadMessage, "a thin client takes one seat at most");
  }
  if (!grant.may_be_peer) {
    return turn_away(GoodbyeReason::kNotPermitted, "the token is for a thin client, not a peer");
  }
  if (const auto lack = rules_lacked_by(hello, scenario_)) {
    return turn_away(GoodbyeReason::kWrongRulesVersion, *lack);
  }
  for (const sim::ExtensionSettings& extension : scenario_.extensions) {
    if (std::ranges::count(hello.extensions, extension.name) == 0) {
      return turn_away(
          GoodbyeReason::kWrongExtensions,
          "the match uses the extension '" + extension.name + "', which the client lacks");
    }
  }
  return {};
}

Admission::OrRefusal<std::vector<sim::TeamId>> Admission::choose_seats(const wire::Hello& hello,
                                                                       const Grant& grant) const {
  std::vector<std::string> names = hello.seats;
  if (names.empty() && !grant.may_choose_seats) names = grant.seats;
  if (hello.role == wire::Role::kThin && names.size() > 1) names.resize(1);

  std::vector<sim::TeamId> chosen;
  for (const std::string& name : names) {
    const auto named = scenario_.find_team(name);
    if (named && std::ranges::count(chosen, *named) > 0) continue;
    const auto seat = choose_seat(name, grant, chosen);
    if (!seat) return tl::unexpected(seat.error());
    chosen.push_back(*seat);
  }
  // Those that it took over other connections count too.
  const auto taken = std::ranges::count_if(seats_.all(), [&](const Seat& seat) {
    return std::ranges::count(chosen, seat.team) > 0 || was_taken_by(seat, grant.identity);
  });
  if (!grant.may_choose_seats && !chosen.empty() && taken > std::ssize(grant.seats)) {
    return turn_away(GoodbyeReason::kNotPermitted, "the token is not for that many seats");
  }
  return chosen;
}

Admission::OrRefusal<sim::TeamId> Admission::choose_seat(
    const std::string& name, const Grant& grant, const std::vector<sim::TeamId>& chosen) const {
  std::vector<sim::TeamId> candidates = seats_named(scenario_, name);
  if (candidates.empty()) {
    return turn_away(GoodbyeReason::kUnknownSeat, describe_unknown_seat(scenario_, name));
  }
  std::erase_if(candidates, [&](sim::TeamId seat) { return !is_permitted(seat, grant); });
  if (candidates.empty()) {
    return turn_away(GoodbyeReason::kNotPermitted, describe_wrong_seat(grant, name));
  }

  std::optional<sim::TeamId> first_free;
  for (const sim::TeamId team : candidates) {
    if (std::ranges::count(chosen, team) > 0) continue;
    const Seat& seat = seats_[team];
    if (was_taken_by(seat, grant.identity) && seat.state != wire::SeatState::kForfeited)
      return team;
    if (!first_free && is_free(seat)) first_free = team;
  }
  if (first_free) return *first_free;

  const Seat& seat = seats_[candidates.front()];
  const std::string quoted = "'" + name + "'";
  if (candidates.size() > 1) {
    return turn_away(GoodbyeReason::kSeatTaken, quoted + " has no free seat");
  }
  if (seat.state == wire::SeatState::kForfeited) {
    return turn_away(GoodbyeReason::kSeatForfeited, quoted + " was left without a player");
  }
  return turn_away(GoodbyeReason::kSeatTaken,
                   quoted + (seat.holder ? " has a player" : " is kept for its player to return"));
}

bool Admission::is_permitted(sim::TeamId seat, const Grant& grant) const {
  return grant.may_choose_seats || std::ranges::any_of(grant.seats, [&](const std::string& name) {
           return std::ranges::count(seats_named(scenario_, name), seat) > 0;
         });
}

Admission::OrRefusal<void> Admission::count_snapshot(const std::string& origin, Instant now) {
  constexpr Duration kMinute = std::chrono::minutes(1);
  std::erase_if(snapshots_, [now](const auto& entry) { return entry.second.is_idle(now); });
  RateMeter& meter = snapshots_[origin.substr(0, origin.rfind(':'))];
  if (meter.admit({limits_.max_snapshots_per_minute, kMinute, kMinute}, now)) return {};
  return turn_away(GoodbyeReason::kTooManySnapshots,
                   "more than " + std::to_string(limits_.max_snapshots_per_minute) +
                       " peers a minute have joined from this address");
}

}  // namespace phalanx::match
