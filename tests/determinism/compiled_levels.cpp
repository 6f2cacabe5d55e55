// Compiles only if the kernels would be built for just the Highway targets in WANTED_TARGETS.

#include "sim/kernels/highway_targets.h"

#ifndef WANTED_TARGETS
#define WANTED_TARGETS (HWY_SSE4 | HWY_AVX2 | HWY_AVX3)
#endif

static_assert((HWY_TARGETS & ~(HWY_EMU128 | HWY_SCALAR)) == WANTED_TARGETS);
