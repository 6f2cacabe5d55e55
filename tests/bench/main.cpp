#include <cstdio>
#include <exception>
#include <string>

#include "tests/bench/press.h"

namespace phalanx::bench {
namespace {

constexpr int kPairs = 50;
constexpr double kLeastRatio = 10;
constexpr Overlap kOverlapLimit{1.2, 4.5};

bool within_limits(Overlap overlap) {
  return overlap.mean > 0 && overlap.mean <= kOverlapLimit.mean && overlap.p99 <= kOverlapLimit.p99;
}

void print_row(const std::string& engine, const PressResult& result, const PressResult& baseline) {
  std::printf("%-28s %9.2f %8.1fx %8.2f%% %8.2f%%\n", engine.c_str(), result.tick_ms,
              baseline.tick_ms / result.tick_ms, result.overlap.mean, result.overlap.p99);
  std::fflush(stdout);
}

void print_phases(const PressResult& result) {
  double hashes_ms = result.tick_ms;
  for (std::size_t phase = 0; phase < sim::kPhaseNames.size(); ++phase) {
    std::printf("  %-12s %6.2f\n", std::string(sim::kPhaseNames[phase]).c_str(),
                result.phase_ms[phase]);
    hashes_ms -= result.phase_ms[phase];
  }
  std::printf("  %-12s %6.2f\n", "hashes", hashes_ms);
}

bool check_overlap_alone() {
  const Overlap overlap = run_phalanx(press_scenario(4), 1, sim::best_simd_level()).overlap;
  std::printf("overlap: mean %.2f%%, p99 %.2f%%\n", overlap.mean, overlap.p99);
  return within_limits(overlap);
}

bool compare_with_box2d() {
  const sim::Scenario scenario = press_scenario(kPairs);
  std::printf("The press: %d units, %d ticks\n%-28s %9s %9s %9s %9s\n", kPairs * kUnitsPerPair,
              kPressTicks, "", "ms a tick", "vs Box2D", "mean lap", "p99 lap");
  const PressResult box2d = run_box2d(scenario);
  print_row("Box2D, step alone", box2d, box2d);

  PressResult best;
  for (const sim::SimdLevel level : sim::available_simd_levels()) {
    best = run_phalanx(scenario, 1, level);
    print_row("Phalanx, 1 thread, " + std::string(name_of(level)), best, box2d);
  }
  print_row("Phalanx, 2 threads, " + std::string(name_of(sim::best_simd_level())),
            run_phalanx(scenario, 2, sim::best_simd_level()), box2d);
  std::printf("ms a tick by phase, on 1 thread:\n");
  print_phases(best);

  const bool met = box2d.tick_ms / best.tick_ms >= kLeastRatio && within_limits(best.overlap);
  std::printf("Target (%.0f times Box2D on 1 thread, overlap within %.1f%% and %.1f%%): %s\n",
              kLeastRatio, kOverlapLimit.mean, kOverlapLimit.p99, met ? "met" : "MISSED");
  return met;
}

}  // namespace
}  // namespace phalanx::bench

int main(int argc, char** argv) try {
  if (argc == 1) return phalanx::bench::compare_with_box2d() ? 0 : 1;
  if (argc == 2 && std::string(argv[1]) == "--overlap-only")
    return phalanx::bench::check_overlap_alone() ? 0 : 1;
  std::fputs("usage: press_bench [--overlap-only]\n", stderr);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "press_bench: %s\n", error.what());
  return 3;
}
