#pragma once

#include "sim/extension/extension.h"

namespace phalanx::capi {

// The extensions that the C library's worlds and peers have. Each such library defines it, in a
// source of its own, as each program has its own main.
sim::Extensions built_in_extensions();

}  // namespace phalanx::capi
