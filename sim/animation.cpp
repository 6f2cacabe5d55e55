#include "sim/animation.h"

namespace phalanx::sim {

AnimationState animation_state(const Scenario& scenario, const State& state, Slot unit) {
  const Units& units = state.units;
  if (units.strike_tick[unit] != 0) return AnimationState::kWindingUp;
  const std::int32_t walking_speed = scenario.type(units.type_of(unit)).speed_subcm_per_tick / 4;
  if (walking_speed > 0 && length_squared(units.velocity[unit]) > square(walking_speed)) {
    return AnimationState::kMoving;
  }
  return units.ready_tick[unit] > raw(state.tick()) ? AnimationState::kRecovering
                                                    : AnimationState::kIdle;
}

}  // namespace phalanx::sim
