#pragma once

#include <memory>

#include "sim/extension/extension.h"

namespace studio {

// Units lose heart when friends die near them, run when they have none left, and can be rallied.
std::shared_ptr<const phalanx::sim::Extension> make_morale();

}  // namespace studio
