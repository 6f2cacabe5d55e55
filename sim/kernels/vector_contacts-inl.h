// Compiled once for each SIMD level, hence Highway's toggling guard in place of `#pragma once`.
#if defined(PHALANX_VECTOR_CONTACTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PHALANX_VECTOR_CONTACTS_INL_H
#undef PHALANX_VECTOR_CONTACTS_INL_H
#else
#define PHALANX_VECTOR_CONTACTS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>

#include "sim/kernels/kernels.h"
#include "sim/kernels/motion_loops.h"
#include "sim/kernels/vector_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace phalanx::sim::HWY_NAMESPACE {

HWY_INLINE Points load_points(const Vec2* points) { return hn::LoadU(kPoints, as_ints(points)); }

HWY_INLINE Points in_every_lane(const Vec2& point) {
  return hn::BitCast(kPoints, hn::Set(kWholePoints, std::bit_cast<std::int64_t>(point)));
}

// Which lanes of the vector from the point `first` on belong to one of `count` points.
HWY_INLINE auto lanes_in_use(std::size_t first, std::size_t count) {
  return hn::Iota(kPoints, 0) < hn::Set(kPoints, 2 * (static_cast<std::int32_t>(count) -
                                                      static_cast<std::int32_t>(first)));
}

// A bit for each of the range's bodies whose box overlaps the area.
HWY_INLINE unsigned overlapping(const Vec2* low, const Vec2* high, BodyRange range, Points area_min,
                                Points area_max) {
  unsigned selected = 0;
  HWY_UNROLL(8)
  for (std::uint32_t body = 0; body < kMaxGroupBodies; body += kPointsPerVector) {
    const Points beside =
        hn::Or(hn::VecFromMask(kPoints, load_points(low + range.first + body) > area_max),
               hn::VecFromMask(kPoints, load_points(high + range.first + body) < area_min));
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(kWholePoints, hn::BitCast(kWholePoints, beside) == hn::Zero(kWholePoints),
                      bits.data());
    selected |= unsigned{bits[0]} << body;
  }
  return selected & ((1U << range.count) - 1);
}

// Each range takes the same steps whatever its length, so no branch is mispredicted. All the tests
// come first, so that their loads overlap.
inline std::size_t select_bodies(const Vec2* low, const Vec2* high,
                                 std::span<const BodyRange> ranges, const Rect& area,
                                 std::uint32_t* out) {
  const hn::Rebind<std::uint8_t, decltype(kPoints)> bytes;
  std::array<unsigned, 16> selected;
  std::size_t count = 0;
  for (std::size_t taken = 0; !ranges.empty(); ranges = ranges.subspan(taken)) {
    taken = std::min(ranges.size(), selected.size());
    for (std::size_t index = 0; index < taken; ++index) {
      selected[index] =
          overlapping(low, high, ranges[index], in_every_lane(area.min), in_every_lane(area.max));
    }
    for (std::size_t index = 0; index < taken; ++index) {
      const unsigned first_byte = selected[index] & 0xff;
      const unsigned second_byte = selected[index] >> 8;
      const Points first_body = hn::Set(kPoints, static_cast<std::int32_t>(ranges[index].first));
      const auto store = [&](unsigned byte, Points base) HWY_ATTR {
        for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(kPoints)) {
          hn::StoreU(hn::PromoteTo(kPoints, hn::LoadU(bytes, &kSetBits[byte][lane])) + base,
                     kPoints, reinterpret_cast<std::int32_t*>(out + count + lane));
        }
        count += hwy::PopCount(byte);
      };
      store(first_byte, first_body);
      store(second_byte, first_body + hn::Set(kPoints, 8));
    }
  }
  return count;
}

// The offsets of a vector of bodies from two candidates, saturated to 16 bits.
template <bool kScaled>
HWY_INLINE Shorts short_offsets(Points own, Points first, Points second,
                                const DiscProfile& profile) {
  if constexpr (!kScaled) return hn::ReorderDemote2To(kShorts, own - first, own - second);
  const Shorts offsets =
      hn::ReorderDemote2To(kShorts, hn::ShiftRightSame(own - first, profile.shift_right),
                           hn::ShiftRightSame(own - second, profile.shift_right));
  const Shorts limit = hn::Set(kShorts, static_cast<std::int16_t>(kMaxShort >> profile.shift_left));
  return hn::ShiftLeftSame(hn::Clamp(offsets, hn::Neg(limit), limit), profile.shift_left);
}

// Adds the first candidates' lanes to the second's, in the order of the bodies again.
HWY_INLINE Points widened_sum(Shorts sums) {
  return hn::ShiftRight<16>(hn::BitCast(kPoints, hn::InterleaveLower(kShorts, sums, sums))) +
         hn::ShiftRight<16>(hn::BitCast(kPoints, hn::InterleaveUpper(kShorts, sums, sums)));
}

HWY_INLINE void add_share(Points sums, std::uint32_t body, const DiscRun& run,
                          const DiscPushes& job) {
  const Points size =
      hn::Abs(hn::Clamp(sums, hn::Set(kPoints, -kMaxPushSum), hn::Set(kPoints, kMaxPushSum)));
  const Points share =
      hn::ShiftRightSame(size * hn::Set(kPoints, run.profile->gain), run.profile->gain_shift);
  const Points negative = hn::BroadcastSignBit(sums);
  Vec2* corrections = job.corrections + (body - job.first_body);
  hn::StoreU(load_points(corrections) +
                 hn::IfThenElseZero(lanes_in_use(body - run.own.first, run.own.count),
                                    hn::Xor(share, negative) - negative),
             kPoints, as_ints(corrections));
}

HWY_INLINE void list_stacked(Points stacked, std::uint32_t body, const DiscRun& run,
                             const DiscPushes& job) {
  const auto marked = hn::And(stacked > hn::Set(kPoints, run.lists_own ? 1 : 0),
                              lanes_in_use(body - run.own.first, run.own.count));
  if (HWY_LIKELY(hn::AllFalse(kPoints, marked))) return;
  std::array<Vec2, kPointsPerVector> marks;
  hn::StoreU(hn::VecFromMask(kPoints, marked), kPoints, as_ints(marks.data()));
  for (std::uint32_t lane = 0; lane < kPointsPerVector; ++lane) {
    if (marks[lane].x != 0) job.stacked->push_back(body + lane);
  }
}

// kVectors vectors of the run's bodies, from `first_body` on, against two candidates a round.
template <std::size_t kVectors, bool kScaled, bool kCounts>
HWY_INLINE void push_vectors(std::uint32_t first_body, const DiscRun& run, const DiscPushes& job) {
  const DiscProfile profile = *run.profile;
  const Vec2* predicted = job.predicted;
  const auto rest_squared =
      hn::Set(kUnsignedShorts, static_cast<std::uint16_t>(profile.rest_squared));
  std::array<Points, kVectors> own;
  std::array<Points, kVectors> totals;
  std::array<Points, kVectors> stacked_totals;
  for (std::size_t part = 0; part < kVectors; ++part) {
    own[part] = load_points(predicted + first_body + part * kPointsPerVector);
    totals[part] = stacked_totals[part] = hn::Zero(kPoints);
  }
  const std::uint32_t* next = job.candidates + run.candidates.first;
  const std::uint32_t* const end = next + run.candidates.count;
  while (next != end) {
    std::array<Shorts, kVectors> sums;
    std::array<Shorts, kVectors> stacked;
    for (std::size_t part = 0; part < kVectors; ++part)
      sums[part] = stacked[part] = hn::Zero(kShorts);
    for (const std::uint32_t* pause =
             next + std::min<std::ptrdiff_t>(end - next, 2 * profile.terms_per_short);
         next != pause; next += 2) {
      const Points first = in_every_lane(predicted[next[0]]);
      const Points second = in_every_lane(predicted[next[1]]);
      for (std::size_t part = 0; part < kVectors; ++part) {
        const Shorts offsets = short_offsets<kScaled>(own[part], first, second, profile);
        const Shorts squares = lengths_squared(offsets);
        const auto depths = hn::SaturatedSub(rest_squared, hn::BitCast(kUnsignedShorts, squares));
        sums[part] += hn::MulFixedPoint15(offsets, hn::BitCast(kShorts, depths));
        if constexpr (kCounts)
          stacked[part] -= hn::VecFromMask(kShorts, squares == hn::Zero(kShorts));
      }
    }
    for (std::size_t part = 0; part < kVectors; ++part) {
      totals[part] += widened_sum(sums[part]);
      if constexpr (kCounts) stacked_totals[part] += widened_sum(stacked[part]);
    }
  }
  for (std::uint32_t part = 0; part < kVectors; ++part) {
    add_share(totals[part], first_body + part * kPointsPerVector, run, job);
    if constexpr (kCounts)
      list_stacked(stacked_totals[part], first_body + part * kPointsPerVector, run, job);
  }
}

template <bool kCounts>
void push_runs(const DiscPushes job) {
  Lookahead ahead = job.ahead;
  for (const DiscRun run : job.runs) {
    ahead.step();
    const bool scaled = (run.profile->shift_right | run.profile->shift_left) != 0;
    for (std::uint32_t body = run.own.first; body < run.own.last();) {
      const std::uint32_t left = (run.own.last() - body + kPointsPerVector - 1) / kPointsPerVector;
      const std::uint32_t vectors = scaled ? 1 : left == 4 ? 2 : std::min(left, 3U);
      if (scaled) {
        push_vectors<1, true, kCounts>(body, run, job);
      } else if (vectors == 1) {
        push_vectors<1, false, kCounts>(body, run, job);
      } else if (vectors == 2) {
        push_vectors<2, false, kCounts>(body, run, job);
      } else {
        push_vectors<3, false, kCounts>(body, run, job);
      }
      body += vectors * kPointsPerVector;
    }
  }
}

inline void push_discs(const DiscPushes& job) {
  job.stacked != nullptr ? push_runs<true>(job) : push_runs<false>(job);
}

}  // namespace phalanx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
