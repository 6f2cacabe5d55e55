// Compiles only if the kernels would be built for just the Highway targets in WANTED_TARGETS.

#include "sim/kernels/highway_targets.h"

static_assert((HWY_TARGETS & ~(HWY_EMU128 | HWY_SCALAR)) == (WANTED_TARGETS));
