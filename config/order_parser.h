#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "sim/extension/extension.h"
#include "sim/rules/scenario.h"

namespace phalanx::config {

// Reads one order for a running match from a TOML table, as a [[script]] gives it:
// { kind = "hold", regiment = "van" }. It is for its regiment's team, or the one that its key
// `team` names, or else `own_team`. An error has a line for each fault.
tl::expected<sim::TeamOrder, std::string> parse_order(std::string_view table,
                                                      const sim::Scenario& scenario,
                                                      const sim::Extensions& extensions,
                                                      sim::TeamId own_team);

}  // namespace phalanx::config
