#include "sim/bots/base.h"

#include <algorithm>

#include "sim/bots/scouting.h"

namespace phalanx::bots {

std::optional<sim::Vec2> outwork(const Survey& survey, std::int32_t turn,
                                 std::int32_t distance_subcm, std::uint32_t dice) {
  constexpr std::int32_t kSpreadQ16 = sim::kFullTurnQ16 / 8;
  const auto home =
      std::ranges::find_if(survey.own, [](const Squad& squad) { return squad.type->immovable; });
  if (home == survey.own.end()) return std::nullopt;
  const std::vector<sim::Vec2> camps = enemy_camps(survey);
  const sim::Vec2 outward =
      camps.empty() ? home->facing : sim::direction_of(camps[turn % camps.size()] - home->centre);
  const auto aside_q16 = static_cast<std::int32_t>(dice % kSpreadQ16) - kSpreadQ16 / 2;
  const sim::Vec2 direction =
      sim::rotate(outward, sim::direction_at((aside_q16 + sim::kFullTurnQ16) % sim::kFullTurnQ16));
  return sim::bounds::kWorld.nearest_to(home->centre + sim::along(direction, distance_subcm));
}

}  // namespace phalanx::bots
