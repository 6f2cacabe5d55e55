#pragma once

#include <cstdlib>

#include "sim/rules/scenario.h"

namespace phalanx::sim::version1 {

// A unit is stalled while it gains ground along its heading at less than about this part of its top
// speed.
inline constexpr std::int32_t kStallDivisor = 8;

inline bool is_stalled(Vec2 velocity, Vec2 heading, std::int32_t top_speed) {
  const std::int64_t distance = std::max(std::abs(heading.x), std::abs(heading.y));
  return kStallDivisor * dot(velocity, heading) < distance * top_speed;
}

// A chaser that has been held up for this long only leans on those in front. At full force, the
// rear ranks would bulldoze the whole fight across the field.
inline std::int32_t ticks_until_chaser_waits(const Scenario& scenario) {
  return scenario.tick_rate_hz / 3 + 1;
}

}  // namespace phalanx::sim::version1
