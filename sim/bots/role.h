#pragma once

#include <cstdint>

#include "sim/rules/scenario.h"

namespace phalanx::bots {

// What a type is good for, told from its numbers so that the bot can play any scenario.
enum class Role : std::uint8_t { kBystander, kInfantry, kCavalry, kArcher, kRam };

// The orders of version 1's bot depend on this, so it may not change.
Role role_of(const sim::UnitType& type, const sim::Scenario& scenario);

}  // namespace phalanx::bots
