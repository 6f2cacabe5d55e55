#pragma once

#include <cstdint>
#include <string>

#include "sim/kernels/simd.h"

namespace phalanx::replay {

// One line on the release, compiler, platform, SIMD level and CPU, for whoever hunts a desync.
std::string describe_build(sim::SimdLevel simd);

// What --version prints: the release, the three format versions and the SIMD level.
std::string describe_versions(const std::string& program, std::uint32_t wire_version);

}  // namespace phalanx::replay
