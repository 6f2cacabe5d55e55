#include "sim/kernels/box_loops.h"
#include "sim/kernels/highway_targets.h"
#include "sim/kernels/kernels.h"
#include "sim/kernels/motion_loops.h"
#include "sim/kernels/pair_loops.h"
#include "sim/math/fixed.h"
#include "sim/state/state_digests.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernels/vector_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

// xxHash can be included only once in a file, so AVX-512 shares this one. Memory sets the pace.
#if (HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3) && !defined(XXH_VECTOR)
HWY_PUSH_ATTRIBUTES("avx2")
#define XXH_VECTOR 2  // XXH_AVX2, which the header has yet to define
#include "sim/state/xxh3.h"
namespace phalanx::sim {
static std::uint64_t digest_with_avx2(std::span<const std::int32_t> words, std::uint64_t seed) {
  return digest(words, seed);
}
}  // namespace phalanx::sim
HWY_POP_ATTRIBUTES
#endif

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
#include "sim/kernels/vector_contacts-inl.h"
#include "sim/kernels/vector_math-inl.h"
#include "sim/kernels/vector_pairs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace phalanx::sim::HWY_NAMESPACE {
namespace {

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

// In three loops, since the CPU cannot overlap the long chains of roots and divisions in one.
void drive(DriveBatch& batch, std::size_t count) {
  for (std::size_t unit = 0; unit < count; unit += hn::Lanes(kInts)) {
    const Ints aim_x = hn::Load(kInts, &batch.aim_x[unit]);
    const Ints aim_y = hn::Load(kInts, &batch.aim_y[unit]);
    const PolarLanes to_aim = to_polar(aim_x, aim_y);
    hn::Store(to_aim.x, kInts, &batch.work_x[unit]);
    hn::Store(to_aim.y, kInts, &batch.work_y[unit]);
    hn::Store(to_aim.length, kInts, &batch.work_length[unit]);
  }
  for (std::size_t unit = 0; unit < count; unit += hn::Lanes(kInts)) {
    const Ints distance = hn::Max(hn::Min(hn::Load(kInts, &batch.work_length[unit]), all(kFarAim)),
                                  hn::Load(kInts, &batch.least_distance[unit]));
    const Ints stoppable = floor_root(distance) * hn::Load(kInts, &batch.acceleration_root[unit]);
    const Ints speed =
        hn::Min(hn::Load(kInts, &batch.top_speed[unit]), hn::Min(stoppable, distance));
    hn::Store(part_of_length(hn::Load(kInts, &batch.work_x[unit]), speed,
                             hn::Load(kInts, &batch.aim_x[unit])) -
                  hn::Load(kInts, &batch.velocity_x[unit]),
              kInts, &batch.work_x[unit]);
    hn::Store(part_of_length(hn::Load(kInts, &batch.work_y[unit]), speed,
                             hn::Load(kInts, &batch.aim_y[unit])) -
                  hn::Load(kInts, &batch.velocity_y[unit]),
              kInts, &batch.work_y[unit]);
  }
  for (std::size_t unit = 0; unit < count; unit += hn::Lanes(kInts)) {
    const Ints change_x = hn::Load(kInts, &batch.work_x[unit]);
    const Ints change_y = hn::Load(kInts, &batch.work_y[unit]);
    const PolarLanes of_change = to_polar(change_x, change_y);
    const Ints limit = hn::Load(kInts, &batch.acceleration[unit]);
    const auto too_sharp = of_change.length > limit;
    hn::Store(hn::Load(kInts, &batch.velocity_x[unit]) +
                  hn::IfThenElse(too_sharp, part_of_length(of_change.x, limit, change_x), change_x),
              kInts, &batch.velocity_x[unit]);
    hn::Store(hn::Load(kInts, &batch.velocity_y[unit]) +
                  hn::IfThenElse(too_sharp, part_of_length(of_change.y, limit, change_y), change_y),
              kInts, &batch.velocity_y[unit]);
  }
}

// A plain loop, inlined here so that the compiler vectorises it for this level.
template <auto kLoop, class Result, class... Arguments>
HWY_FLATTEN Result at_this_level(Arguments... arguments) {
  return kLoop(arguments...);
}

constexpr PairKernels kVectorPairKernels{at_this_level<cover_bodies>,
                                         at_this_level<put_in_frame>,
                                         at_this_level<count_extents>,
                                         at_this_level<number_bins>,
                                         select_pairs,
                                         push_disc_pairs,
                                         at_this_level<push_capsule_pairs>,
                                         at_this_level<advance_with_friction>};

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
constexpr Digest kDigest = digest_with_avx2;
#else
constexpr Digest kDigest = portable_digest;
#endif

constexpr Kernels kVectorKernels{drive,
                                 at_this_level<start_motion>,
                                 at_this_level<advance_motion>,
                                 at_this_level<derive_velocities>,
                                 &kVectorPairKernels,
                                 kDigest,
                                 at_this_level<join_boxes>,
                                 select_bodies,
                                 push_discs};

}  // namespace
}  // namespace phalanx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace phalanx::sim {

// The level is each world's own choice, so this bypasses Highway's process-wide dispatch table.
const Kernels* kernels_for(SimdLevel level) {
  // Asking the CPU each time would be most of what a small world costs to make in a virtual
  // machine.
  static const std::int64_t kSupportedTargets = HWY_SUPPORTED_TARGETS;
  const auto if_supported = [](std::int64_t target, const Kernels* kernels) {
    return (kSupportedTargets & target) != 0 ? kernels : nullptr;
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
#if HWY_ARCH_ARM_A64 && HWY_STATIC_TARGET == PHALANX_NEON_TARGET
      return &HWY_STATIC_DISPATCH(kVectorKernels);
#else
      return nullptr;
#endif
  }
  return nullptr;
}

}  // namespace phalanx::sim
#endif
