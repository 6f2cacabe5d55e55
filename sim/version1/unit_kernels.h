#pragma once

#include "sim/kernels/kernels.h"
#include "sim/math/stagger.h"

namespace phalanx::sim::version1 {

struct UnitRun;

// The loops of unit_loops.h at one SIMD level, beside the kernel that drives.
struct UnitKernels {
  UnitKernels(SimdLevel level, const Kernels& kernels);

  bool (*track_progress)(const UnitRun& run, Stagger look_around, std::int32_t patience_ticks,
                         std::int32_t* needs);
  std::int32_t (*choose_aims)(const UnitRun& run, DriveBatch& batch);
  void (*choose_efforts)(const UnitRun& run, std::int32_t acceleration, DriveBatch& batch);
  void (*drive)(DriveBatch& batch, std::size_t count);
};

}  // namespace phalanx::sim::version1
