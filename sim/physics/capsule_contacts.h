#pragma once

#include <span>

#include "sim/physics/neighbours.h"

namespace phalanx::sim {

// Adds one substep's pushes to the corrections, which start at the body `first_body`.
void push_capsules(std::span<const CapsulePair> pairs, const Bodies& bodies, const Units& units,
                   std::uint32_t first_body, Vec2* corrections);

// Where a body heads when others lie on its very point. It depends on nothing but the UID, so a
// whole pile agrees on who goes where.
Vec2 place_in_pile(Uid uid, std::int32_t reach_subcm);

}  // namespace phalanx::sim
