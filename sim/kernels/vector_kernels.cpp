#include <bit>

#include "sim/kernels/kernels.h"
#include "sim/math/fixed.h"

// Only the levels that SimdLevel names are worth their build time.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernels/vector_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
#include "sim/kernels/vector_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace phalanx::sim::HWY_NAMESPACE {
namespace {

const std::int32_t* as_ints(const Vec2* vectors) { return &vectors->x; }
std::int32_t* as_ints(Vec2* vectors) { return &vectors->x; }

struct PolarLanes {
  Ints x;
  Ints y;
  Ints length;
};

HWY_INLINE PolarLanes to_polar(Ints x, Ints y) {
  const Ints shift = bit_width(hn::ShiftRight<15>(hn::Max(hn::Abs(x), hn::Abs(y))));
  const Ints top_x = shift_magnitude_right(hn::Abs(x), shift);
  const Ints top_y = shift_magnitude_right(hn::Abs(y), shift);
  const Ints top_length = floor_root(top_x * top_x + top_y * top_y);
  const Ints divisor = hn::Max(top_length, all(1));
  return {floor_quotient(hn::ShiftLeft<kDirectionBits>(top_x), divisor),
          floor_quotient(hn::ShiftLeft<kDirectionBits>(top_y), divisor), top_length << shift};
}

// The product needs all 32 bits.
HWY_INLINE Ints part_of_length(Ints magnitude, Ints new_length, Ints sign) {
  const auto product = hn::BitCast(kUnsigneds, magnitude * new_length + all(kUnitLength / 2));
  return with_sign_of(hn::BitCast(kInts, hn::ShiftRight<kDirectionBits>(product)), sign);
}

void drive(DriveBatch& batch, std::size_t count) {
  for (std::size_t unit = 0; unit < count; unit += hn::Lanes(kInts)) {
    const Ints aim_x = hn::Load(kInts, &batch.aim_x[unit]);
    const Ints aim_y = hn::Load(kInts, &batch.aim_y[unit]);
    const PolarLanes to_aim = to_polar(aim_x, aim_y);
    const Ints distance = hn::Min(to_aim.length, all(kFarAim));
    const Ints stoppable = floor_root(distance) * hn::Load(kInts, &batch.acceleration_root[unit]);
    const Ints speed =
        hn::Min(hn::Load(kInts, &batch.top_speed[unit]), hn::Min(stoppable, distance));

    const Ints velocity_x = hn::Load(kInts, &batch.velocity_x[unit]);
    const Ints velocity_y = hn::Load(kInts, &batch.velocity_y[unit]);
    const Ints change_x = part_of_length(to_aim.x, speed, aim_x) - velocity_x;
    const Ints change_y = part_of_length(to_aim.y, speed, aim_y) - velocity_y;
    const PolarLanes of_change = to_polar(change_x, change_y);
    const Ints limit = hn::Load(kInts, &batch.acceleration[unit]);
    const auto too_sharp = of_change.length > limit;
    hn::Store(velocity_x +
                  hn::IfThenElse(too_sharp, part_of_length(of_change.x, limit, change_x), change_x),
              kInts, &batch.velocity_x[unit]);
    hn::Store(velocity_y +
                  hn::IfThenElse(too_sharp, part_of_length(of_change.y, limit, change_y), change_y),
              kInts, &batch.velocity_y[unit]);
  }
}

// The searches use at most eight lanes, which one byte of mask and a small table can compact.
// Highway 1.0's own Compress copies its table to the stack on every call under GCC.
constexpr hn::CappedTag<std::int32_t, 8> kFewInts;
constexpr hn::CappedTag<float, 8> kFewFloats;

constexpr auto kSetLanes = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    for (std::uint8_t lane = 0, count = 0; lane < 8; ++lane) {
      if ((mask >> lane & 1) != 0) table[mask][count++] = lane;
    }
  }
  return table;
}();

template <class Tag, class Mask>
HWY_INLINE unsigned mask_bits(Tag tag, Mask mask, std::size_t valid_lanes) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0] & ((1U << std::min<std::size_t>(valid_lanes, 8)) - 1);
}

HWY_INLINE auto set_lanes(unsigned bits) {
  const hn::Rebind<std::uint8_t, decltype(kFewInts)> bytes;
  return hn::PromoteTo(kFewInts, hn::LoadU(bytes, kSetLanes[bits].data()));
}

std::size_t gather_candidates(const Sweeps& sweep_arrays, std::span<const BodyRange> ranges,
                              Vec2 origin, Vec2 half_size, const Candidates& out_arrays) {
  // Copies, which the stores below cannot alias.
  const Sweeps sweeps = sweep_arrays;
  const Candidates out = out_arrays;
  std::size_t count = 0;
  for (const BodyRange range : ranges) {
    const std::size_t last = range.first + range.count;
    for (std::size_t body = range.first; body < last; body += hn::Lanes(kFewInts)) {
      const auto x = hn::LoadU(kFewInts, sweeps.x + body) - hn::Set(kFewInts, origin.x);
      const auto y = hn::LoadU(kFewInts, sweeps.y + body) - hn::Set(kFewInts, origin.y);
      const auto radius = hn::LoadU(kFewInts, sweeps.radius + body);
      const auto beyond = hn::Max(hn::Abs(x) - hn::Set(kFewInts, half_size.x + 1),
                                  hn::Abs(y) - hn::Set(kFewInts, half_size.y + 1));
      const unsigned bits = mask_bits(kFewInts, beyond < radius, last - body);
      const auto lanes = set_lanes(bits);
      const auto order = hn::IndicesFromVec(kFewInts, lanes);
      hn::StoreU(hn::ConvertTo(kFewFloats, hn::TableLookupLanes(x, order)), kFewFloats,
                 out.x + count);
      hn::StoreU(hn::ConvertTo(kFewFloats, hn::TableLookupLanes(y, order)), kFewFloats,
                 out.y + count);
      hn::StoreU(hn::ConvertTo(kFewFloats, hn::TableLookupLanes(radius, order)), kFewFloats,
                 out.radius + count);
      hn::StoreU(lanes + hn::Set(kFewInts, static_cast<std::int32_t>(body)), kFewInts,
                 reinterpret_cast<std::int32_t*>(out.body + count));
      count += hwy::PopCount(bits);
    }
  }
  return count;
}

std::size_t pair_candidates(const Candidates& candidate_arrays, BodyRange own, std::size_t total,
                            const PairArrays& out) {
  const Candidates candidates = candidate_arrays;
  const auto* bodies = reinterpret_cast<const std::int32_t*>(candidates.body);
  auto* out_first = reinterpret_cast<std::int32_t*>(out.first);
  auto* out_second = reinterpret_cast<std::int32_t*>(out.second);
  std::size_t count = 0;
  for (std::size_t first = own.first; first < own.first + own.count; ++first) {
    const auto x = hn::Set(kFewFloats, candidates.x[first]);
    const auto y = hn::Set(kFewFloats, candidates.y[first]);
    const auto radius = hn::Set(kFewFloats, candidates.radius[first]);
    const auto body = hn::Set(kFewInts, bodies[first]);
    for (std::size_t second = first + 1; second < total; second += hn::Lanes(kFewInts)) {
      const auto dx = hn::LoadU(kFewFloats, candidates.x + second) - x;
      const auto dy = hn::LoadU(kFewFloats, candidates.y + second) - y;
      const auto reach = hn::LoadU(kFewFloats, candidates.radius + second) + radius;
      const unsigned bits =
          mask_bits(kFewFloats, dx * dx + dy * dy < reach * reach, total - second);
      const auto order = hn::IndicesFromVec(kFewInts, set_lanes(bits));
      hn::StoreU(body, kFewInts, out_first + count);
      hn::StoreU(hn::TableLookupLanes(hn::LoadU(kFewInts, bodies + second), order), kFewInts,
                 out_second + count);
      count += hwy::PopCount(bits);
    }
  }
  return count;
}

// One Vec2 a vector: on the CPUs measured, this beats a hardware gather.
constexpr hn::Full64<std::int32_t> kOneVec2;

void measure_pairs(const PairArrays& pair_arrays, std::size_t count, const Vec2* positions,
                   ContactBatch& batch) {
  const PairArrays pairs = pair_arrays;
#pragma GCC unroll 4
  for (std::size_t pair = 0; pair < count; ++pair) {
    hn::StoreU(hn::LoadU(kOneVec2, as_ints(positions + pairs.first[pair])) -
                   hn::LoadU(kOneVec2, as_ints(positions + pairs.second[pair])),
               kOneVec2, as_ints(&batch.offsets[pair]));
  }
}

bool push_pairs(const std::int32_t* sizes, const std::int32_t* shares, std::size_t count,
                ContactBatch& batch) {
  const Ints coincident_below = all(ContactProfile::kCoincident);
  Ints any_coincident = all(0);
  for (std::size_t pair = 0; pair < count; pair += hn::Lanes(kInts)) {
    const Ints size = hn::LoadU(kInts, sizes + pair);
    const Ints rest = hn::And(size, all(0xffff));
    const Ints shift = hn::ShiftRight<16>(size);
    Ints offset_x;
    Ints offset_y;
    hn::LoadInterleaved2(kInts, as_ints(&batch.offsets[pair]), offset_x, offset_y);
    const Ints apart_x = hn::Min(shift_magnitude_right(hn::Abs(offset_x), shift), rest);
    const Ints apart_y = hn::Min(shift_magnitude_right(hn::Abs(offset_y), shift), rest);
    const Ints distance = floor_root(apart_x * apart_x + apart_y * apart_y);
    const auto coincident = distance < coincident_below;
    const auto in_use = hn::FirstN(kInts, count - pair);
    any_coincident = hn::Or(any_coincident, hn::VecFromMask(kInts, hn::And(coincident, in_use)));

    const Ints depth = hn::IfThenZeroElse(coincident, hn::Max(rest - distance, all(0)));
    const Ints ratio =
        floor_quotient(hn::ShiftLeft<kDirectionBits>(depth), hn::Max(distance, coincident_below));
    const Ints overlap_x = hn::ShiftRight<kDirectionBits>(apart_x * ratio);
    const Ints overlap_y = hn::ShiftRight<kDirectionBits>(apart_y * ratio);
    const Ints unshift = all(ContactProfile::kShareBits) - shift;
    const Ints both_shares = hn::LoadU(kInts, shares + pair);
    const Ints first_share = hn::And(both_shares, all(0xffff));
    const Ints second_share = hn::ShiftRight<16>(both_shares);
    hn::StoreInterleaved2(
        with_sign_of(shift_magnitude_right(overlap_x * first_share, unshift), offset_x),
        with_sign_of(shift_magnitude_right(overlap_y * first_share, unshift), offset_y), kInts,
        as_ints(&batch.first_pushes[pair]));
    hn::StoreInterleaved2(
        with_sign_of(shift_magnitude_right(overlap_x * second_share, unshift), offset_x),
        with_sign_of(shift_magnitude_right(overlap_y * second_share, unshift), offset_y), kInts,
        as_ints(&batch.second_pushes[pair]));
  }
  return !hn::AllTrue(kInts, any_coincident == all(0));
}

void sum_pushes(const PairArrays& pair_arrays, std::size_t count, const ContactBatch& batch,
                BodyRange own, Vec2* corrections) {
  const PairArrays pairs = pair_arrays;
#pragma GCC unroll 2
  for (std::size_t pair = 0; pair < count; ++pair) {
    std::int32_t* first = as_ints(corrections + (pairs.first[pair] - own.first));
    std::int32_t* second =
        as_ints(corrections + std::min(pairs.second[pair] - own.first, own.count));
    hn::StoreU(hn::LoadU(kOneVec2, first) + hn::LoadU(kOneVec2, as_ints(&batch.first_pushes[pair])),
               kOneVec2, first);
    hn::StoreU(
        hn::LoadU(kOneVec2, second) - hn::LoadU(kOneVec2, as_ints(&batch.second_pushes[pair])),
        kOneVec2, second);
  }
}

// Both axes obey one rule, so the arrays are read as plain numbers.
void advance(const Motion& motion_arrays, std::size_t count) {
  const Motion motion = motion_arrays;
  const std::size_t bodies_per_vector = hn::Lanes(kInts) / 2;
  std::size_t body = 0;
  for (; body + bodies_per_vector <= count; body += bodies_per_vector) {
    const Ints low = hn::LoadU(kInts, as_ints(motion.low + body));
    const Ints high = hn::LoadU(kInts, as_ints(motion.high + body));
    const Ints correction = hn::Clamp(hn::LoadU(kInts, as_ints(motion.corrections + body)),
                                      all(-kMaxCorrection), all(kMaxCorrection));
    const Ints position =
        hn::Clamp(hn::LoadU(kInts, as_ints(motion.predicted + body)) + correction, low, high);
    const Ints step = position - hn::LoadU(kInts, as_ints(motion.position + body));
    hn::StoreU(step, kInts, as_ints(motion.corrections + body));
    hn::StoreU(position, kInts, as_ints(motion.position + body));
    hn::StoreU(hn::Clamp(position + step, low, high), kInts, as_ints(motion.next_predicted + body));
  }
  kScalarKernels.advance({motion.corrections + body, motion.predicted + body, motion.low + body,
                          motion.high + body, motion.position + body, motion.next_predicted + body},
                         count - body);
}

constexpr Kernels kVectorKernels{drive,      gather_candidates, pair_candidates, measure_pairs,
                                 push_pairs, sum_pushes,        advance};

}  // namespace
}  // namespace phalanx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace phalanx::sim {

// The level is each world's own choice, so this bypasses Highway's process-wide dispatch table.
const Kernels* kernels_for(SimdLevel level) {
  const auto if_supported = [](std::int64_t target, const Kernels* kernels) {
    return (HWY_SUPPORTED_TARGETS & target) != 0 ? kernels : nullptr;
  };
  switch (level) {
    case SimdLevel::kScalar:
      return &kScalarKernels;
    case SimdLevel::kSse4:
      return if_supported(HWY_SSE4, HWY_CHOOSE_SSE4(kVectorKernels));
    case SimdLevel::kAvx2:
      return if_supported(HWY_AVX2, HWY_CHOOSE_AVX2(kVectorKernels));
    case SimdLevel::kAvx512:
      return if_supported(HWY_AVX3, HWY_CHOOSE_AVX3(kVectorKernels));
    case SimdLevel::kNeon:
      return if_supported(HWY_NEON, HWY_CHOOSE_NEON(kVectorKernels));
  }
  return nullptr;
}

}  // namespace phalanx::sim
#endif
