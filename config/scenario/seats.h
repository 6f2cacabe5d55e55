#pragma once

#include <map>
#include <string>
#include <vector>

#include "config/reader/value.h"

// A declared seat becomes a team of its own, in the alliance of the team whose regiments it takes.
// So the simulation knows only teams, and each has exactly one seat.
namespace phalanx::config {

struct DeclaredSeat {
  Value table;
  std::string name;
  std::string alliance;
};

struct SeatPlan {
  std::vector<DeclaredSeat> seats;
  std::map<std::string, std::string> seat_of_regiment;  // by name, and of spawners too

  // The seat that has taken a [[regiments]] or [[spawners]] table, if one has.
  const std::string* seat_of(const Value& regiment) const;
};

// `regiments` has the spawners too.
SeatPlan read_seats(const Value& root, const std::vector<Value>& regiments);

}  // namespace phalanx::config
