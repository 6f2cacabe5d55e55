#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/physics/bodies.h"

// Contacts alone stop a body that moves at most a quarter of its radius in a substep. A faster one
// could step over another, so its step is cut short where it would sink in too far. That costs only
// those near it anything, where more substeps would cost everyone.
namespace phalanx::sim {

// On the best ground of the scenario, and with all the statuses that hasten it.
bool can_be_fast(const Scenario& scenario, TypeId type, std::int32_t substeps);

// A fast body, and one that it may run into.
struct Approach {
  std::uint32_t body = 0;
  std::uint32_t other = 0;
  Vec2 half_shaft;
  Vec2 other_half_shaft;
  std::int32_t rest_subcm = 0;
};

inline constexpr std::int32_t kWholeStep = 1 << 16;

// How much of its predicted step the body may take, out of kWholeStep.
std::int32_t share_of_step(const Approach& approach, const Bodies& bodies);

}  // namespace phalanx::sim
