#include "sim/script/sandbox/exact_math.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace phalanx::sim::script::exact {
namespace {

using std::numbers::pi;
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Each constant is split in two. The first part ends in 20 zero bits, so small multiples of it are
// exact.
constexpr double kHalfPiHigh = 0x1.921fb544p+0;
constexpr double kHalfPiLow = 0x1.0b4611a626331p-34;
constexpr double kLn2High = 0x1.62e42feep-1;
constexpr double kLn2Low = 0x1.a39ef35793c76p-33;

// A compiler may fuse a product with the sum after it, where the CPU can, and skip one rounding.
double times(double a, double b) {
  const volatile double product = a * b;
  return product;
}

double nearest_whole(double number) { return std::floor(number + 0.5); }

// The sum of ratio^k / (2k + 1), which is atanh(x) / x for x^2, and atan(x) / x for -x^2.
double odd_series(double ratio) {
  constexpr int kTerms = 24;  // for |ratio| up to tan(pi / 8)^2
  double sum = 0;
  for (int k = kTerms - 1; k >= 0; --k) sum = 1.0 / (2 * k + 1) + times(ratio, sum);
  return sum;
}

// The sine of an angle plus some quarter turns, by Taylor's series about the nearest quarter turn.
double turned_sine(double radians, int quarter_turns) {
  if (!std::isfinite(radians)) return kNan;
  constexpr double kLargestExactlyReduced = 1e6;
  if (std::fabs(radians) > kLargestExactlyReduced) radians = std::fmod(radians, 2 * pi);
  const double quarters = nearest_whole(radians / (pi / 2));
  const double rest = radians - times(quarters, kHalfPiHigh) - times(quarters, kHalfPiLow);
  const int quadrant = (static_cast<int>(quarters) + quarter_turns) & 3;

  const bool is_sine = quadrant % 2 == 0;
  double sum = 1;
  for (int power = is_sine ? 19 : 18; power > 1; power -= 2)
    sum = 1 - times(times(rest, rest), sum) / (power * (power - 1));
  if (is_sine) sum = times(sum, rest);
  return quadrant < 2 ? sum : -sum;
}

// For a tangent from 0 to 1.
double small_angle(double tangent) {
  if (tangent <= std::numbers::sqrt2 - 1)
    return times(tangent, odd_series(-times(tangent, tangent)));
  const double from_diagonal = (tangent - 1) / (tangent + 1);
  return pi / 4 + times(from_diagonal, odd_series(-times(from_diagonal, from_diagonal)));
}

double other_side(double side) { return std::sqrt(times(1 - side, 1 + side)); }

double whole_power(double base, int exponent) {
  double power = 1;
  for (int left = std::abs(exponent); left > 0; left /= 2, base = times(base, base)) {
    if (left % 2 == 1) power = times(power, base);
  }
  return exponent < 0 ? 1 / power : power;
}

}  // namespace

double sin(double radians) { return turned_sine(radians, 0); }
double cos(double radians) { return turned_sine(radians, 1); }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return kNan;
  const double rise = std::fabs(y);
  const double run = std::fabs(x);
  double angle = rise == 0 ? 0 : pi / 4;
  if (rise < run) angle = small_angle(rise / run);
  if (rise > run) angle = pi / 2 - small_angle(run / rise);
  return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double asin(double sine) { return atan2(sine, other_side(sine)); }
double acos(double cosine) { return atan2(other_side(cosine), cosine); }

double exp(double exponent) {
  if (std::isnan(exponent)) return kNan;
  constexpr double kBeyondAnyDouble = 750;
  if (std::fabs(exponent) > kBeyondAnyDouble) return exponent > 0 ? kInfinity : 0;
  const double doublings = nearest_whole(exponent / std::numbers::ln2);
  const double rest = exponent - times(doublings, kLn2High) - times(doublings, kLn2Low);
  double sum = 1;
  for (int power = 15; power > 0; --power) sum = 1 + times(rest, sum) / power;
  return std::ldexp(sum, static_cast<int>(doublings));
}

double log(double number) {
  if (std::isnan(number) || number < 0) return kNan;
  if (number == 0) return -kInfinity;
  if (number == kInfinity) return kInfinity;
  int doublings = 0;
  double rest = std::frexp(number, &doublings);
  if (rest < std::numbers::sqrt2 / 2) {
    rest += rest;
    --doublings;
  }
  // log(rest) = 2 atanh(ratio)
  const double ratio = (rest - 1) / (rest + 1);
  const double of_rest = times(ratio + ratio, odd_series(times(ratio, ratio)));
  return times(doublings, kLn2High) + (of_rest + times(doublings, kLn2Low));
}

double log(double number, double base) {
  const double exponent = log(number) / log(base);
  const double whole = nearest_whole(exponent);
  return pow(base, whole) == number ? whole : exponent;
}

double pow(double base, double exponent) {
  constexpr double kLargestMultipliedOut = 1'024;
  const bool is_whole = std::floor(exponent) == exponent;
  if (is_whole && std::fabs(exponent) <= kLargestMultipliedOut)
    return whole_power(base, static_cast<int>(exponent));
  if (exponent == 0.5) return std::sqrt(base);
  if (base < 0 && !is_whole) return kNan;
  const double size = std::fabs(base) == 1 ? 1 : exp(times(exponent, log(std::fabs(base))));
  return base < 0 && std::fabs(std::fmod(exponent, 2)) == 1 ? -size : size;
}

}  // namespace phalanx::sim::script::exact
