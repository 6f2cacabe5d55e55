#pragma once

#include <memory>

#include "sim/extension/extension.h"

namespace phalanx::determinism {

// An extension with the mistakes that break lockstep, to prove that the checks find them. From tick
// 20 on, they reach the field "mood" of the unit with UID 5.
//
//   reads_the_machine   its result depends on the thread count, the compiler and the platform
//   hides_state         it keeps a counter outside the registry, which a snapshot loses
std::shared_ptr<const sim::Extension> make_flawed_extension();

}  // namespace phalanx::determinism
