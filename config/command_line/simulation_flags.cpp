#include "config/command_line/simulation_flags.h"

#include <algorithm>

#include "config/cpu_quota.h"

namespace phalanx::config {
namespace {

constexpr const char* kSimdChoices = "auto|scalar|sse4|avx2|avx512|neon";

tl::expected<std::optional<sim::SimdLevel>, std::string> parse_simd(const std::string& name) {
  if (name == "auto") return std::optional<sim::SimdLevel>{};
  const std::optional<sim::SimdLevel> level = sim::simd_level_named(name);
  if (!level) return tl::unexpected("'" + name + "' is not one of " + kSimdChoices);

  std::string available;
  for (const sim::SimdLevel candidate : sim::available_simd_levels()) {
    if (candidate == *level) return level;
    available += " " + std::string(sim::name_of(candidate));
  }
  return tl::unexpected("this CPU lacks " + name + "; it has" + available);
}

}  // namespace

void SimulationFlags::declare(Flags& flags) {
  flags.number("--threads", {1, sim::kMaxThreads}, threads_,
               "Threads that simulate (default: the CPUs that the quota allows)");
  const auto store_simd = [this](const std::string& name) {
    return parse_simd(name).map([this](std::optional<sim::SimdLevel> level) { simd_ = level; });
  };
  flags.custom("--simd", kSimdChoices, store_simd,
               "Vector instructions (default: the widest but avx512)");
}

std::size_t SimulationFlags::threads() const {
  return threads_ ? *threads_ : std::min(usable_cpus(), sim::kMaxThreads);
}

sim::WorldOptions SimulationFlags::world_options(const sim::Extensions& extensions) const {
  // Threads beyond a quota would use it up early, and the kernel would then stop the whole process
  // for the rest of its period, which is several ticks.
  const std::size_t at_once = std::min(threads(), cpu_quota("/").value_or(sim::kMaxThreads));
  return {.workers = sim::make_thread_pool(at_once), .simd = simd_, .extensions = extensions};
}

}  // namespace phalanx::config
