#include "protocol/replay/build_info.h"

#include <fstream>

#include "protocol/replay/recording.h"
#include "sim/rules/bounds.h"

namespace phalanx::replay {
namespace {

#if defined(__clang__)
constexpr const char* kCompiler = "Clang " __clang_version__;
#elif defined(__GNUC__)
constexpr const char* kCompiler = "GCC " __VERSION__;
#else
constexpr const char* kCompiler = "unknown compiler";
#endif

// Known only where there is a /proc.
std::string cpu_model() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown CPU";
}

}  // namespace

std::string describe_build(sim::SimdLevel simd) {
  return std::string("phalanx " PHALANX_VERSION ", ") + kCompiler + ", " PHALANX_TARGET ", " +
         std::string(sim::name_of(simd)) + ", " + cpu_model();
}

std::string describe_versions(const std::string& program, std::uint32_t wire_version) {
  return program + " " PHALANX_VERSION " (wire " + std::to_string(wire_version) + ", replay " +
         std::to_string(kFileVersion) + ", rules " + std::to_string(sim::kRulesVersion) +
         ", simd " + std::string(sim::name_of(sim::best_simd_level())) + ")";
}

}  // namespace phalanx::replay
