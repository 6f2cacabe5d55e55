#include "sim/math/fixed.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kQuarterTurnQ16 = kFullTurnQ16 / 4;

// Taylor's series in 30 fractional bits, for angles up to a quarter turn.
std::int32_t quarter_sine(std::int32_t angle_q16) {
  constexpr std::int64_t kHalfPiQ30 = 1'686'629'713;
  const std::int64_t radians = kHalfPiQ30 * angle_q16 / kQuarterTurnQ16;
  const std::int64_t radians_squared = radians * radians >> 30;
  std::int64_t term = radians;
  std::int64_t sum = radians;
  for (std::int64_t power = 3; power <= 11; power += 2) {
    term = -((term * radians_squared >> 30) / (power * (power - 1)));
    sum += term;
  }
  return static_cast<std::int32_t>((sum + (1 << 15)) >> (30 - kDirectionBits));
}

}  // namespace

Vec2 direction_at(std::int32_t angle_q16) {
  const std::int32_t within_quarter = angle_q16 & (kQuarterTurnQ16 - 1);
  Vec2 direction{quarter_sine(kQuarterTurnQ16 - within_quarter), quarter_sine(within_quarter)};
  for (int quarters = (angle_q16 >> 14) & 3; quarters > 0; --quarters) {
    direction = left_of(direction);
  }
  return direction;
}

std::int32_t angle_q16_of(Vec2 v) {
  if (v == Vec2{}) return 0;
  std::int32_t angle_q16 = 0;
  for (; v.x <= 0 || v.y < 0; v = -left_of(v)) angle_q16 += kQuarterTurnQ16;
  std::int32_t within_quarter = 0;
  for (std::int32_t bit = kQuarterTurnQ16 / 2; bit > 0; bit /= 2) {
    if (v.y > 0 && cross(direction_at(within_quarter + bit), v) >= 0) within_quarter += bit;
  }
  return angle_q16 + within_quarter;
}

}  // namespace phalanx::sim
