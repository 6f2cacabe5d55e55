#include "config/scenario/seats.h"

#include "config/reader/suggestion.h"
#include "config/scenario/quantities.h"

namespace phalanx::config {
namespace {

// The alliance of each named regiment's team.
using Allegiances = std::multimap<std::string, std::string>;

Allegiances read_allegiances(const Value& root, const std::vector<Value>& regiments) {
  std::map<std::string, std::string> declared;
  for (const Value& team : root["teams"].entries(sim::bounds::kMaxTeams)) {
    declared[team.key()] = read_name(team["alliance"]);
  }
  Allegiances allegiances;
  for (const Value& regiment : regiments) {
    const std::string name = read_name(regiment["name"]);
    const std::string team = read_name(regiment["team"]);
    if (!name.empty()) allegiances.emplace(name, declared[team].empty() ? team : declared[team]);
  }
  return allegiances;
}

void refuse_unknown_regiment(const Value& item, const std::string& name,
                             const Allegiances& allegiances) {
  std::vector<std::string> known;
  for (const auto& [other, alliance] : allegiances) known.push_back(other);
  item.fail("no regiment or spawner has the name " + quoted_text(name) +
            suggestion_for(name, known));
}

void take_regiments(DeclaredSeat& seat, const Allegiances& allegiances, SeatPlan& plan) {
  const bool inherits_alliance = seat.alliance.empty();
  for (const Value& item : one_or_many(seat.table["regiments"], sim::bounds::kMaxRegiments)) {
    const std::string name = read_name(item);
    const auto [first, last] = allegiances.equal_range(name);
    if (first == last) {
      if (!name.empty()) refuse_unknown_regiment(item, name, allegiances);
      continue;
    }
    const auto& owner = plan.seat_of_regiment.emplace(name, seat.name).first->second;
    if (owner != seat.name) {
      item.fail(quoted_text(name) + " already belongs to the seat " + quoted_text(owner));
    }
    for (auto entry = first; entry != last && inherits_alliance; ++entry) {
      if (seat.alliance.empty()) seat.alliance = entry->second;
      if (seat.alliance == entry->second) continue;
      item.fail("the seat's regiments fight for both " + quoted_text(seat.alliance) + " and " +
                quoted_text(entry->second) + "; give it an alliance");
    }
  }
}

}  // namespace

const std::string* SeatPlan::seat_of(const Value& regiment) const {
  if (seat_of_regiment.empty()) return nullptr;
  const auto found = seat_of_regiment.find(read_name(regiment["name"]));
  return found == seat_of_regiment.end() ? nullptr : &found->second;
}

SeatPlan read_seats(const Value& root, const std::vector<Value>& regiments) {
  SeatPlan plan;
  const std::vector<Value> tables = root["seats"].entries(sim::bounds::kMaxTeams);
  if (tables.empty()) return plan;
  const Allegiances allegiances = read_allegiances(root, regiments);
  for (const Value& table : tables) {
    DeclaredSeat seat{table, read_entry_name(table), read_name(table["alliance"])};
    if (seat.alliance.empty()) seat.alliance = read_name(root["teams"][seat.name]["alliance"]);
    take_regiments(seat, allegiances, plan);
    plan.seats.push_back(std::move(seat));
  }
  return plan;
}

}  // namespace phalanx::config
