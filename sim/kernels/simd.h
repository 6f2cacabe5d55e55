#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace phalanx::sim {

// Every level gives the results of kScalar, which defines them.
enum class SimdLevel : std::uint8_t { kScalar, kSse4, kAvx2, kAvx512, kNeon };

std::string_view name_of(SimdLevel level);
std::optional<SimdLevel> simd_level_named(std::string_view name);

// The levels that both this build and this CPU have, from kScalar up to the widest.
std::vector<SimdLevel> available_simd_levels();

// The widest of them but for kAvx512, which has not been measured and must be asked for.
SimdLevel best_simd_level();

}  // namespace phalanx::sim
