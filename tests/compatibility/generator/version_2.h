#pragma once

#include "sim/rules/scenario.h"
#include "tests/compatibility/generator/version_1.h"

// What version 2 adds, drawn on top of a version 1 battle.
namespace phalanx::generator {

void add_version_2_rules(sim::Scenario& scenario);

// It may turn an order for units into one of the new kinds.
void add_version_2_terms(Dice& dice, LastIds ids, sim::Order& order);

sim::Map draw_map(Dice& dice, const Field& field);

}  // namespace phalanx::generator
