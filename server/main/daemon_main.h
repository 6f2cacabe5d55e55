#pragma once

#include "sim/extension/extension.h"

namespace phalanx::daemon_main {

// The whole of `phalanxd`, with its browser viewer, for a main that passes a studio's extensions
// in. Gives the exit status.
int run(int argc, const char* const* argv, const sim::Extensions& extensions = {});

}  // namespace phalanx::daemon_main
