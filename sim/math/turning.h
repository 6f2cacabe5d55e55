#pragma once

#include <cstdlib>

#include "sim/math/fixed.h"

namespace phalanx::sim {

// All three are directions. `turn` lies one tick's turn from +x.
inline Vec2 turned_toward(Vec2 facing, Vec2 wanted, Vec2 turn) {
  const std::int64_t side = cross(facing, wanted);
  const std::int64_t ahead = dot(facing, wanted);
  // Sines tell small angles apart, and cosines large ones.
  const bool within_turn = turn.x > turn.y
                               ? ahead > 0 && std::abs(side) <= std::int64_t{turn.y} * kUnitLength
                               : ahead >= std::int64_t{turn.x} * kUnitLength;
  if (within_turn || facing == Vec2{}) return wanted;
  // Lengthened first, or a small turn would be lost to rounding.
  constexpr std::int32_t kGain = 256;
  return direction_of(rotate(scale(facing, kGain, 1), {turn.x, side < 0 ? -turn.y : turn.y}));
}

// Cosines of some angles, as parts of kUnitLength, to compare with extent_along of two directions.
inline constexpr std::int32_t kCosine30 = 14'189;
inline constexpr std::int32_t kCosine60 = 8'192;
inline constexpr std::int32_t kCosine120 = -8'192;

}  // namespace phalanx::sim
