// Compiled once for each SIMD level, hence Highway's toggling guard in place of `#pragma once`.
#if defined(PHALANX_VECTOR_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PHALANX_VECTOR_MATH_INL_H
#undef PHALANX_VECTOR_MATH_INL_H
#else
#define PHALANX_VECTOR_MATH_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace phalanx::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<std::int32_t> kInts;
inline constexpr hn::ScalableTag<std::uint32_t> kUnsigneds;
inline constexpr hn::ScalableTag<float> kFloats;
using Ints = hn::Vec<hn::ScalableTag<std::int32_t>>;

HWY_INLINE Ints all(std::int32_t value) { return hn::Set(kInts, value); }

// For values from 0 to 2 * 32,767^2. The float root is within 1/128 of the true one, so with the
// bias its floor is right or one too high.
HWY_INLINE Ints floor_root(Ints value) {
  const auto guess = hn::Sqrt(hn::ConvertTo(kFloats, value)) + hn::Set(kFloats, 0.0625F);
  const Ints root = hn::ConvertTo(kInts, guess);
  return root + hn::VecFromMask(kInts, root * root > value);
}

// For operands that floats hold exactly and a quotient below 2^24. Division rounds correctly, so
// its floor is right or one too high.
HWY_INLINE Ints floor_quotient(Ints dividend, Ints divisor) {
  const Ints quotient =
      hn::ConvertTo(kInts, hn::ConvertTo(kFloats, dividend) / hn::ConvertTo(kFloats, divisor));
  return quotient + hn::VecFromMask(kInts, quotient * divisor > dividend);
}

// For values from 0 to 2^24, read off the float's exponent.
HWY_INLINE Ints bit_width(Ints value) {
  const Ints exponent = hn::ShiftRight<23>(hn::BitCast(kInts, hn::ConvertTo(kFloats, value)));
  return hn::Max(exponent - all(126), all(0));
}

HWY_INLINE Ints shift_magnitude_right(Ints magnitude, Ints bits) {
  return hn::BitCast(kInts, hn::BitCast(kUnsigneds, magnitude) >> hn::BitCast(kUnsigneds, bits));
}

HWY_INLINE Ints with_sign_of(Ints magnitude, Ints sign) {
  const Ints negative = hn::BroadcastSignBit(sign);
  return hn::Xor(magnitude, negative) - negative;
}

}  // namespace phalanx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
