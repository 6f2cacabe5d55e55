#pragma once

#include <array>
#include <vector>

#include "sim/world.h"

// The press: pairs of unarmed regiments that are ordered through each other.
namespace phalanx::bench {

inline constexpr int kPressTicks = 150;
inline constexpr int kUnitsPerPair = 2'000;

sim::Scenario press_scenario(int pairs);

// In percent of the diameter, over all pairs that touch.
struct Overlap {
  double mean = 0;
  double p99 = 0;
};

Overlap measure_overlap(const std::vector<sim::Vec2>& positions_subcm, std::int32_t radius_subcm);

struct PressResult {
  double tick_ms = 0;
  Overlap overlap;
  std::array<double, sim::kPhaseNames.size()> phase_ms{};  // ours only; the rest is the hashes
};

// Times the whole tick, both hashes included.
PressResult run_phalanx(const sim::Scenario& scenario, std::size_t threads, sim::SimdLevel simd);

// Starts from the same discs and goals, steers by the same rule, and times only Box2D's step.
PressResult run_box2d(const sim::Scenario& scenario);

}  // namespace phalanx::bench
