#pragma once

#include <memory>

#include "sim/troops/behaviour.h"

namespace phalanx::sim {

// Today's passes. They add their own fields to the state, whose tables must still be empty.
std::unique_ptr<Behaviour> make_troops(const BattleParts& parts);

}  // namespace phalanx::sim
