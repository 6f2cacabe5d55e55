#pragma once

#include <cstdint>
#include <span>

#include "client/capi/simulation/learning/roster.h"

namespace phalanx::capi {

// What each agent of one world did and suffered in a step. phalanx_batch_arrays explains each.
struct Scores {
  std::span<float> damage_dealt;
  std::span<float> health_lost;
  std::span<std::int32_t> kills;
  std::span<float> reward;

  void clear() const;
  // For a roster that has been updated once since the step.
  void tally(const Episode& episode, const Roster& roster,
             std::span<const std::int32_t> agent_teams) const;
};

}  // namespace phalanx::capi
