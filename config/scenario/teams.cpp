#include <algorithm>
#include <utility>

#include "config/reader/suggestion.h"
#include "config/scenario/field_reader.h"

namespace phalanx::config {
namespace {

namespace bounds = sim::bounds;

sim::AllianceId alliance_named(const std::string& name, std::vector<std::string>& alliances) {
  const auto index = std::find(alliances.begin(), alliances.end(), name) - alliances.begin();
  if (index == std::ssize(alliances)) alliances.push_back(name);
  return static_cast<sim::AllianceId>(index);
}

void add_team(const std::string& name, const std::string& alliance, Draft& draft) {
  const sim::AllianceId id =
      alliance_named(alliance.empty() ? name : alliance, draft.scenario.alliances);
  draft.scenario.teams.push_back({name, id, {}});
  draft.teams.push_back(name);
}

bool has_room_for_team(const Value& newcomer, const Draft& draft) {
  if (draft.teams.size() < bounds::kMaxTeams) return true;
  newcomer.fail("more than " + std::to_string(bounds::kMaxTeams) + " teams");
  return false;
}

// Its seats have taken all its regiments, and so stand in its place.
bool is_shared_out(const Value& team, const std::vector<Value>& regiments, const SeatPlan& plan) {
  if (plan.seats.empty() || team["spawn"].present()) return false;
  bool has_regiments = false;
  for (const Value& regiment : regiments) {
    if (read_name(regiment["team"]) != team.key()) continue;
    if (plan.seat_of(regiment) == nullptr) return false;
    has_regiments = true;
  }
  return has_regiments;
}

std::string without_case_or_spaces(std::string name) {
  std::erase(name, ' ');
  for (char& letter : name) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return name;
}

// Not for "team1" beside "team2".
bool is_near_miss(const std::string& name, const std::string& other) {
  return is_typo_of(name, other) &&
         (name.size() != other.size() || std::ranges::is_permutation(name, other));
}

// Naming a team is enough to found it, so a slip of the shift key would start a civil war.
void found_team_of(const Value& regiment, const Value& declared_teams, Draft& draft) {
  const Value team = regiment["team"];
  const std::string name = read_name(team);
  if (name.empty() || std::count(draft.teams.begin(), draft.teams.end(), name) > 0) return;
  if (!has_room_for_team(team, draft)) return;
  for (const std::string& other : draft.teams) {
    if (without_case_or_spaces(other) == without_case_or_spaces(name) ||
        (declared_teams[other].present() && is_near_miss(name, other))) {
      team.warn(quoted_text(name) + " is a different team from " + quoted_text(other));
    }
  }
  add_team(name, "", draft);
}

sim::SpawnAllowance read_allowance(const Value& table, const Draft& draft) {
  sim::SpawnAllowance allowance;
  read_fields(table, draft, allowance);
  // With resources, prices can take the place of a budget.
  if (table.present() && !table["budget"].required_if(draft.resources.empty()).present())
    allowance.budget = bounds::kCost.max;
  return allowance;
}

}  // namespace

void read_teams(const Value& root, Draft& draft) {
  std::vector<Value> regiments = root["regiments"].items(bounds::kMaxRegiments);
  for (const Value& spawner : root["spawners"].items(bounds::kMaxSpawners)) {
    regiments.push_back(spawner);
  }
  const SeatPlan& plan = draft.seat_plan = read_seats(root, regiments);

  for (const Value& table : root["teams"].entries(bounds::kMaxTeams)) {
    const std::string name = read_entry_name(table);
    const std::string alliance = read_name(table["alliance"]);
    const bool is_seat = std::ranges::count(plan.seats, name, &DeclaredSeat::name) > 0;
    if (!is_seat && !is_shared_out(table, regiments, plan)) add_team(name, alliance, draft);
  }
  for (const DeclaredSeat& seat : plan.seats) {
    if (has_room_for_team(seat.table, draft)) add_team(seat.name, seat.alliance, draft);
  }
  for (const Value& regiment : regiments) {
    if (plan.seat_of(regiment) == nullptr) found_team_of(regiment, root["teams"], draft);
  }

  if (draft.teams.empty() && regiments.empty()) {
    root["regiments"].fail("a scenario needs at least one [[regiments]] or [[spawners]] table");
  }
}

void read_spawn_allowances(const Value& root, Draft& draft) {
  for (sim::Team& team : draft.scenario.teams) {
    const Value of_team = root["teams"][team.name]["spawn"];
    const Value of_seat = root["seats"][team.name]["spawn"];
    if (of_team.present() && of_seat.present()) of_seat.fail("is also given in " + of_team.path());
    team.spawn = read_allowance(of_team, draft);
    if (of_seat.present()) team.spawn = read_allowance(of_seat, draft);
  }
}

}  // namespace phalanx::config
