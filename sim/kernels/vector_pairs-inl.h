// Compiled once for each SIMD level, hence Highway's toggling guard in place of `#pragma once`.
#if defined(PHALANX_VECTOR_PAIRS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PHALANX_VECTOR_PAIRS_INL_H
#undef PHALANX_VECTOR_PAIRS_INL_H
#else
#define PHALANX_VECTOR_PAIRS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "sim/kernels/pair_loops.h"
#include "sim/kernels/vector_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace phalanx::sim::HWY_NAMESPACE {

// A window is seldom longer than eight, so a wider vector would be no quicker.
inline std::size_t select_pairs(FrameBoxes boxes, std::span<const Window> windows,
                                std::uint32_t* firsts, std::uint32_t* seconds) {
  const hn::CappedTag<std::int32_t, kWindowPadding> ints;
  const hn::Repartition<std::uint16_t, decltype(ints)> axes;
  const hn::Repartition<std::int16_t, decltype(ints)> shorts;
  const hn::Rebind<std::uint8_t, decltype(ints)> bytes;
  constexpr auto kLanes = static_cast<std::uint32_t>(hn::MaxLanes(ints));
  const auto* low = reinterpret_cast<const std::int32_t*>(boxes.low);
  const auto* high = reinterpret_cast<const std::int32_t*>(boxes.high);
  std::size_t count = 0;
  for (const Window window : windows) {
    const auto own_low = hn::BitCast(axes, hn::Set(ints, low[window.body]));
    const auto own_high = hn::BitCast(axes, hn::Set(ints, high[window.body]));
    const auto own_radius = hn::Set(ints, boxes.radius[window.body]);
    std::uint32_t other = window.first;
    do {  // also for an empty window, which is too hard to predict for a branch
      const auto gap = hn::BitCast(
          shorts,
          hn::Or(hn::SaturatedSub(hn::BitCast(axes, hn::LoadU(ints, low + other)), own_high),
                 hn::SaturatedSub(own_low, hn::BitCast(axes, hn::LoadU(ints, high + other)))));
      auto odd = hn::Zero(ints);
      const auto even = hn::ReorderWidenMulAccumulate(ints, gap, gap, hn::Zero(ints), odd);
      const auto rest = own_radius + hn::LoadU(ints, boxes.radius + other);
      const auto first_other = hn::Set(ints, static_cast<std::int32_t>(other));
      const auto in_window =
          first_other + hn::Iota(ints, 0) < hn::Set(ints, static_cast<std::int32_t>(window.last));
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(ints,
                        hn::And(in_window, hn::RearrangeToOddPlusEven(even, odd) < rest * rest),
                        bits.data());
      hn::StoreU(hn::Set(ints, static_cast<std::int32_t>(window.body)), ints,
                 reinterpret_cast<std::int32_t*>(firsts + count));
      hn::StoreU(first_other + hn::PromoteTo(ints, hn::LoadU(bytes, kSetBits[bits[0]].data())),
                 ints, reinterpret_cast<std::int32_t*>(seconds + count));
      count += hwy::PopCount(bits[0]);
      other += kLanes;
    } while (other < window.last);
  }
  return count;
}

// One end of as many pairs as the vector holds points. A gather instruction would be slower.
template <std::uint32_t BodyPair::*kEnd, class Tag>
HWY_INLINE hn::Vec<Tag> points_of(Tag tag, const BodyPair* pairs, const Vec2* points) {
  constexpr std::size_t kCount = hn::MaxLanes(Tag()) / 2;
  if constexpr (kCount == 1) {
    return hn::LoadU(tag, as_ints(points + pairs->*kEnd));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, points_of<kEnd>(half, pairs + kCount / 2, points),
                       points_of<kEnd>(half, pairs, points));
  }
}

// Every 128 bits hold two pairs' offsets as their first bodies see them, then as their second do.
template <bool kScaled>
HWY_INLINE Shorts both_offsets(Points offsets, int scale) {
  if constexpr (!kScaled) return hn::ReorderDemote2To(kShorts, offsets, hn::Neg(offsets));
  const int right = std::max(0, scale);
  const int left = std::max(0, -scale);
  const Shorts both = hn::ReorderDemote2To(kShorts, hn::ShiftRightSame(offsets, right),
                                           hn::ShiftRightSame(hn::Neg(offsets), right));
  const Shorts limit = hn::Set(kShorts, static_cast<std::int16_t>(kMaxShort >> left));
  return hn::ShiftLeftSame(hn::Clamp(both, hn::Neg(limit), limit), left);
}

HWY_INLINE Shorts spread_terms(const DiscTerms* terms, const std::array<std::uint8_t, 16>& order) {
  const hn::Repartition<std::uint8_t, decltype(kPoints)> bytes;
  return hn::BitCast(
      kShorts, hn::TableLookupBytes(hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(terms)),
                                    hn::LoadDup128(bytes, order.data())));
}

// Returns whether any pair may lie on one point.
template <bool kScaled>
HWY_INLINE bool push_disc_batch(DiscPairs pairs, const Vec2* predicted, PushBatch& pushes) {
  static_assert(kPointsPerVector <= kDiscPadding && sizeof(DiscTerms) == sizeof(Vec2));
  alignas(16) static constexpr std::array<std::uint8_t, 16> kRests{0, 1, 0, 1, 8, 9, 8, 9,
                                                                   0, 1, 0, 1, 8, 9, 8, 9};
  alignas(16) static constexpr std::array<std::uint8_t, 16> kGains{2, 3, 2, 3, 10, 11, 10, 11,
                                                                   4, 5, 4, 5, 12, 13, 12, 13};
  const auto store = [&](Shorts widened, std::int32_t* halves) HWY_ATTR {
    auto whole = hn::BitCast(kWholePoints, widened);
    if constexpr (kScaled) whole = hn::ShiftLeftSame(whole, std::max(0, pairs.scale));
    hn::Store(hn::BitCast(kPoints, whole), kPoints, halves);
  };
  auto nearest = hn::Set(kUnsignedShorts, 1);
  for (std::size_t pair = 0; pair < pairs.count; pair += kPointsPerVector) {
    prefetch(pairs.bodies + pair, kPairsAtOnce * sizeof(BodyPair));
    prefetch(pairs.terms + pair, kPairsAtOnce * sizeof(DiscTerms));
    const Shorts offsets = both_offsets<kScaled>(
        points_of<&BodyPair::first>(kPoints, pairs.bodies + pair, predicted) -
            points_of<&BodyPair::second>(kPoints, pairs.bodies + pair, predicted),
        pairs.scale);
    const auto squares = hn::BitCast(kUnsignedShorts, lengths_squared(offsets));
    nearest = hn::Min(nearest, squares);
    const auto depths = hn::SaturatedSub(
        hn::BitCast(kUnsignedShorts, spread_terms(pairs.terms + pair, kRests)), squares);
    const Shorts terms =
        hn::ShiftLeft<kDiscTermShift>(hn::MulFixedPoint15(offsets, hn::BitCast(kShorts, depths)));
    const Shorts push = hn::MulFixedPoint15(terms, spread_terms(pairs.terms + pair, kGains));
    // In a PackedVec2, a negative x borrows from y.
    const Shorts borrowed =
        push +
        hn::BitCast(kShorts, hn::ShiftLeft<16>(hn::BitCast(kPoints, hn::ShiftRight<15>(push))));
    const Shorts signs = hn::ShiftRight<15>(borrowed);
    store(hn::InterleaveLower(kShorts, borrowed, signs), &pushes.on_first[2 * pair]);
    store(hn::InterleaveUpper(kShorts, borrowed, signs), &pushes.on_second[2 * pair]);
  }
  return !hn::AllFalse(kUnsignedShorts, nearest == hn::Zero(kUnsignedShorts));
}

inline void push_disc_pairs(DiscPairs pairs, PairPushes job) {
  PushBatch pushes;
  for (std::size_t done = 0; done < pairs.count; done += kPairsAtOnce) {
    const DiscPairs batch{pairs.bodies + done, pairs.terms + done,
                          std::min(pairs.count - done, kPairsAtOnce), pairs.scale};
    const bool may_be_stacked = pairs.scale == 0
                                    ? push_disc_batch<false>(batch, job.predicted, pushes)
                                    : push_disc_batch<true>(batch, job.predicted, pushes);
    pushes.add_to(job.sums, batch.bodies, batch.count);
    if (may_be_stacked && job.stacked != nullptr) list_stacked_discs(batch, job);
  }
}

}  // namespace phalanx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
