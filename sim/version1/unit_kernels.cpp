#include "sim/version1/unit_kernels.h"

#include "sim/kernels/per_level.h"
#include "sim/version1/unit_loops.h"

namespace phalanx::sim::version1 {

UnitKernels::UnitKernels(SimdLevel level, const Kernels& kernels)
    : track_progress(PerLevel<version1::track_progress>::at(level)),
      choose_aims(PerLevel<version1::choose_aims>::at(level)),
      choose_efforts(PerLevel<version1::choose_efforts>::at(level)),
      drive(kernels.drive) {}

}  // namespace phalanx::sim::version1
