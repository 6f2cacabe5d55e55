#pragma once

#include <span>

#include "sim/physics/neighbours.h"

namespace phalanx::sim {

// Adds one substep's pushes to the corrections, which start at the body `first_body`.
void push_capsules(std::span<const CapsulePair> pairs, const Bodies& bodies, const Units& units,
                   std::uint32_t first_body, Vec2* corrections);

}  // namespace phalanx::sim
