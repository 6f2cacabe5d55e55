#pragma once

#include <gmock/gmock.h>

#include <string>

#include "tests/behaviour/armies.h"

// Orders and readings for the tests of a studio's rules, by the scenario's own names.
namespace phalanx::behaviour {

using testing::HasSubstr;

inline constexpr int kRed = 0;
inline constexpr int kBlue = 1;

sim::Order cast_of(int regiment, const std::string& ability, Point at_cm = {}, int target_uid = 0);
sim::TypeId type_named(Stage& stage, const std::string& name);

// Steps once with the order. Returns why it was refused, or an empty text.
std::string refusal_of(Stage& stage, int team, const sim::Order& order);

sim::Slot slot_of(const Stage& stage, int uid);
int stacks_of(Stage& stage, int uid, const std::string& status);
// Of the scenario's first resource.
double stock_of(Stage& stage, int team);
int count_of(Stage& stage, const std::string& type);

// A world restored from the stage's snapshot must hash as the stage does for these next ticks.
void expect_a_restored_world_to_agree(Stage& stage, int ticks);

}  // namespace phalanx::behaviour
