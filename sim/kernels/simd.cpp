#include "sim/kernels/simd.h"

#include <array>

#include "sim/kernels/kernels.h"

namespace phalanx::sim {
namespace {

constexpr std::array<std::string_view, 5> kLevelNames{"scalar", "sse4", "avx2", "avx512", "neon"};

}  // namespace

std::string_view name_of(SimdLevel level) { return kLevelNames[static_cast<std::size_t>(level)]; }

std::optional<SimdLevel> simd_level_named(std::string_view name) {
  for (std::size_t level = 0; level < kLevelNames.size(); ++level) {
    if (kLevelNames[level] == name) return static_cast<SimdLevel>(level);
  }
  return std::nullopt;
}

std::vector<SimdLevel> available_simd_levels() {
  std::vector<SimdLevel> levels;
  for (std::size_t index = 0; index < kLevelNames.size(); ++index) {
    const auto level = static_cast<SimdLevel>(index);
    if (kernels_for(level) != nullptr) levels.push_back(level);
  }
  return levels;
}

SimdLevel best_simd_level() {
  std::vector<SimdLevel> levels = available_simd_levels();
  std::erase(levels, SimdLevel::kAvx512);
  return levels.back();
}

}  // namespace phalanx::sim
