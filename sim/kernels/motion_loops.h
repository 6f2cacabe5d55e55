#pragma once

#include <algorithm>
#include <cstdlib>

#include "sim/kernels/kernels.h"
#include "sim/rules/bounds.h"

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "The simulation needs correctly rounded division and roots."
#endif

// The solver's passes over bodies. Both axes obey one rule, so the arrays are read as plain
// numbers.
namespace phalanx::sim {

inline const std::int32_t* as_ints(const Vec2* vectors) {
  return reinterpret_cast<const std::int32_t*>(vectors);
}
inline std::int32_t* as_ints(Vec2* vectors) { return reinterpret_cast<std::int32_t*>(vectors); }

constexpr std::int32_t held_to(std::int32_t value, std::int32_t low, std::int32_t high) {
  const std::int32_t raised = value < low ? low : value;
  return raised > high ? high : raised;
}

// The integer quotient, which no vector unit has, for operands below 2^24. Both are exact as
// floats, and a quotient that is not whole is too far from the next whole number for rounding to
// reach it.
inline std::int32_t small_quotient(std::int32_t dividend, std::int32_t divisor) {
  return static_cast<std::int32_t>(static_cast<float>(dividend) / static_cast<float>(divisor));
}

inline std::int32_t per_substep(std::int32_t speed, std::int32_t substeps) {
  return small_quotient(speed, substeps);
}

// A body keeps to the box around its free course, grown by its allowance. Returns the top speed
// along an axis.
inline std::int32_t start_motion(MotionStart start, std::size_t count, std::int32_t substeps) {
  constexpr Range kWorld = bounds::kPositionSubcm;
  std::int32_t top_speed = 0;
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t index = 0; index < 2 * count; ++index) {
    const std::int32_t position = as_ints(start.position)[index];
    const std::int32_t speed = as_ints(start.velocity)[index];
    const std::int32_t allowance = as_ints(start.low)[index];
    const std::int32_t low =
        held_to(position + std::min(speed, 0) - allowance, kWorld.min, kWorld.max);
    const std::int32_t high =
        held_to(position + std::max(speed, 0) + allowance, kWorld.min, kWorld.max);
    as_ints(start.low)[index] = low;
    as_ints(start.high)[index] = high;
    as_ints(start.predicted)[index] = held_to(position + per_substep(speed, substeps), low, high);
    top_speed = std::max(top_speed, std::abs(speed));
  }
  return top_speed;
}

inline Rect join_boxes(const Vec2* low, const Vec2* high, std::size_t count) {
  // Always the same steps, with the last box repeated, since a count is hard to predict.
  Rect joined{low[0], high[0]};
  for (std::size_t body = 1; body < kMaxGroupBodies; ++body) {
    const std::size_t index = std::min(body, count - 1);
    joined = joined.joined({low[index], high[index]});
  }
  return joined;
}

// Far beyond any box, and small enough to add to a position.
inline constexpr std::int32_t kMaxCorrectionSubcm = 1 << 24;

// Returns whether any body took a step.
inline bool advance_motion(Motion motion, std::size_t count) {
  std::int32_t any_step = 0;
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t index = 0; index < 2 * count; ++index) {
    const std::int32_t low = as_ints(motion.low)[index];
    const std::int32_t high = as_ints(motion.high)[index];
    const std::int32_t correction =
        held_to(as_ints(motion.corrections)[index], -kMaxCorrectionSubcm, kMaxCorrectionSubcm);
    const std::int32_t position = held_to(as_ints(motion.predicted)[index] + correction, low, high);
    const std::int32_t step = position - as_ints(motion.position)[index];
    as_ints(motion.corrections)[index] = step;
    as_ints(motion.position)[index] = position;
    as_ints(motion.next_predicted)[index] = held_to(position + step, low, high);
    any_step |= step;
  }
  return any_step != 0;
}

// Replaces each last step by the velocity that it leaves, which contacts never raise above the
// limit.
inline void derive_velocities(const Vec2* before, const Vec2* shoved_limits, Vec2* steps,
                              std::size_t count, std::int32_t substeps) {
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t index = 0; index < 2 * count; ++index) {
    const std::int32_t speed = as_ints(before)[index];
    // As a change, so that a velocity too small to show in one substep can still build up.
    const std::int32_t change = as_ints(steps)[index] - per_substep(speed, substeps);
    const std::int32_t shoved_limit = as_ints(shoved_limits)[index];
    const std::int32_t limit = std::max(std::abs(speed), shoved_limit);
    as_ints(steps)[index] = held_to(speed + change * substeps, -limit, limit);
  }
}

}  // namespace phalanx::sim
