#pragma once

#include "sim/world.h"
#include "tests/compatibility/generator/field.h"

namespace phalanx::generator {

sim::Scenario draw_version_1_scenario(std::uint64_t seed);

// An order of any kind that version 1 has. `ids` says how far the match's ids have counted.
struct LastIds {
  std::int32_t unit = 1;
  std::int32_t regiment = 1;
  std::int32_t obstacle = 1;
};
sim::Order draw_version_1_order(Dice& dice, const sim::Scenario& scenario, LastIds ids);

// One of the team's own units or regiments, or an area.
sim::Selection draw_selection(Dice& dice, const sim::World& world, sim::TeamId team);

sim::Formation draw_formation(Dice& dice);
std::optional<std::int32_t> draw_facing_q16(Dice& dice);

}  // namespace phalanx::generator
