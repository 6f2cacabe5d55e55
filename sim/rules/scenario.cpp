#include "sim/rules/scenario.h"

namespace phalanx::sim {

std::optional<TeamId> Scenario::find_team(std::string_view team_name) const {
  for (std::size_t index = 0; index < teams.size(); ++index) {
    if (teams[index].name == team_name) return TeamId{static_cast<std::int32_t>(index)};
  }
  return std::nullopt;
}

}  // namespace phalanx::sim
