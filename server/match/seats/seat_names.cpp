#include "server/match/seats/seat_names.h"

#include <algorithm>

#include "server/match/settings.h"

namespace phalanx::match {
namespace {

constexpr const char* kEverySeat = "all";

}  // namespace

std::vector<sim::TeamId> seats_named(const sim::Scenario& scenario, const std::string& name) {
  if (const auto seat = scenario.find_team(name)) return {*seat};
  std::vector<sim::TeamId> seats;
  for (std::size_t index = 0; index < scenario.teams.size(); ++index) {
    if (scenario.alliances[raw(scenario.teams[index].alliance)] == name) {
      seats.push_back(static_cast<sim::TeamId>(index));
    }
  }
  return seats;
}

bool lists_seat(const std::vector<std::string>& names, const sim::Scenario& scenario,
                sim::TeamId seat) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    const std::vector<sim::TeamId> seats = seats_named(scenario, name);
    return seats.empty() ? name == kEverySeat : std::ranges::count(seats, seat) > 0;
  });
}

std::string describe_unknown_seat(const sim::Scenario& scenario, const std::string& name) {
  std::string known;
  for (const sim::Team& team : scenario.teams) known += (known.empty() ? "" : ", ") + team.name;
  return "there is no seat '" + name + "'; the seats are " + known;
}

tl::expected<void, std::string> check_seat_names(const PlayRules& rules,
                                                 const sim::Scenario& scenario) {
  for (const auto* names : {&rules.required_seats, &rules.bot_seats}) {
    for (const std::string& name : *names) {
      if (name != kEverySeat && seats_named(scenario, name).empty()) {
        return tl::make_unexpected(describe_unknown_seat(scenario, name));
      }
    }
  }
  return {};
}

}  // namespace phalanx::match
