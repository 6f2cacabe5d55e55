#pragma once

#include <span>

#include "sim/version1/neighbours.h"

namespace phalanx::sim::version1 {

// Adds one substep's pushes to the corrections, which start at the body `first_body`.
void push_capsules(std::span<const CapsulePair> pairs, const Bodies& bodies, const Units& units,
                   std::uint32_t first_body, Vec2* corrections);

}  // namespace phalanx::sim::version1
