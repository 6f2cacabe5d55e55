#pragma once

#include <string>
#include <vector>

#include "sim/rules/scenario.h"

namespace phalanx::match {

// The seat of that name, or else the seats of the alliance of that name, or else none.
std::vector<sim::TeamId> seats_named(const sim::Scenario& scenario, const std::string& name);

// Whether a list in the play rules covers the seat.
bool lists_seat(const std::vector<std::string>& names, const sim::Scenario& scenario,
                sim::TeamId seat);

std::string describe_unknown_seat(const sim::Scenario& scenario, const std::string& name);

}  // namespace phalanx::match
