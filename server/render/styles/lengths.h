#pragma once

#include <cstdint>
#include <numbers>

#include "sim/rules/bounds.h"

// The simulation's measures as a renderer's.
namespace phalanx::render {

inline constexpr double kTurnRad = 2 * std::numbers::pi;

constexpr double precise_cm(std::int64_t subcm) {
  return static_cast<double>(subcm) / sim::kSubcmPerCm;
}

constexpr float to_cm(std::int64_t subcm) { return static_cast<float>(precise_cm(subcm)); }

constexpr double from_milli(std::int64_t milli) { return static_cast<double>(milli) / sim::kMilli; }

}  // namespace phalanx::render
