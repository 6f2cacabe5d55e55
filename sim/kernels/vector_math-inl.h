// Compiled once for each SIMD level, hence Highway's toggling guard in place of `#pragma once`.
#if defined(PHALANX_VECTOR_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PHALANX_VECTOR_MATH_INL_H
#undef PHALANX_VECTOR_MATH_INL_H
#else
#define PHALANX_VECTOR_MATH_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace phalanx::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<std::int32_t> kInts;
inline constexpr hn::ScalableTag<std::uint32_t> kUnsigneds;
inline constexpr hn::ScalableTag<float> kFloats;
using Ints = hn::Vec<hn::ScalableTag<std::int32_t>>;

// A vector holds whole points, x and y side by side. More than four would be no quicker: a group
// has too few, and a list of pairs must fetch them one by one.
inline constexpr hn::CappedTag<std::int32_t, 8> kPoints;
inline constexpr hn::Repartition<std::int64_t, decltype(kPoints)> kWholePoints;
inline constexpr hn::Repartition<std::int16_t, decltype(kPoints)> kShorts;
inline constexpr hn::Repartition<std::uint16_t, decltype(kPoints)> kUnsignedShorts;
using Points = hn::Vec<decltype(kPoints)>;
using Shorts = hn::Vec<decltype(kShorts)>;
inline constexpr auto kPointsPerVector = static_cast<std::uint32_t>(hn::MaxLanes(kPoints) / 2);

// The top half of each squared length, in the lanes of both its x and its y.
HWY_INLINE Shorts lengths_squared(Shorts offsets) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> kTopHalves{
      2, 3, 2, 3, 6, 7, 6, 7, 10, 11, 10, 11, 14, 15, 14, 15};
  Points odd = hn::Zero(kPoints);
  const Points even =
      hn::ReorderWidenMulAccumulate(kPoints, offsets, offsets, hn::Zero(kPoints), odd);
  const hn::Repartition<std::uint8_t, decltype(kPoints)> bytes;
  return hn::BitCast(kShorts,
                     hn::TableLookupBytes(hn::BitCast(bytes, hn::RearrangeToOddPlusEven(even, odd)),
                                          hn::LoadDup128(bytes, kTopHalves.data())));
}

// For each byte, the numbers of its set bits. Highway 1.0's own Compress copies its table to the
// stack on every call under GCC.
inline constexpr auto kSetBits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    for (std::uint8_t bit = 0, count = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][count++] = bit;
    }
  }
  return table;
}();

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
