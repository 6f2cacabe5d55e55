#pragma once

#include <memory>

#include "sim/troops/behaviour.h"

// The passes that rules version 2 has replaced. Released recordings fix every result here, faults
// and all, and nothing but the rule set may depend on this folder.
namespace phalanx::sim::version1 {

std::unique_ptr<Behaviour> make_troops(const BattleParts& parts);

}  // namespace phalanx::sim::version1
