#pragma once

#include <optional>

#include "sim/bots/survey.h"

namespace phalanx::bots {

// A place `distance_subcm` out from the team's oldest building, toward one of the enemy's camps
// and somewhat to the side. Consecutive turns take the camps in turn. None without a building.
std::optional<sim::Vec2> outwork(const Survey& survey, std::int32_t turn,
                                 std::int32_t distance_subcm, std::uint32_t dice);

}  // namespace phalanx::bots
