#pragma once

#include <cstdint>

#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// The dead are in State::corpses, with the tick of their death.
enum class AnimationState : std::uint8_t { kIdle, kMoving, kWindingUp, kRecovering };

AnimationState animation_state(const Scenario& scenario, const State& state, Slot unit);

}  // namespace phalanx::sim
