#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "sim/kernels/motion_loops.h"
#include "sim/kernels/pair_kernels.h"
#include "sim/kernels/prefetch.h"
#include "sim/math/fixed.h"

// The pushes between listed pairs. They are worked out in vector lanes, a batch at a time, and then
// added to the bodies' sums one by one.
namespace phalanx::sim {

inline bool advance_with_friction(const PackedVec2* sums, const Vec2* velocity, Motion motion,
                                  std::size_t count) {
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t body = 0; body < count; ++body) {
    const PackedVec2 unpacked = sums[body] + ((sums[body] & 0x8000'0000) << 1);
    std::memcpy(static_cast<void*>(&motion.corrections[body]), &unpacked, sizeof unpacked);
  }
  std::int32_t any_step = 0;
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t index = 0; index < 2 * count; ++index) {
    const std::int32_t low = as_ints(motion.low)[index];
    const std::int32_t high = as_ints(motion.high)[index];
    const std::int32_t start = as_ints(motion.position)[index];
    const std::int32_t correction =
        held_to(as_ints(motion.corrections)[index], -kMaxCorrectionSubcm, kMaxCorrectionSubcm);
    const std::int32_t pushed =
        held_to(as_ints(motion.predicted)[index] + correction, low, high) - start;
    // All bits, or none.
    const std::int32_t slides =
        ((kStickingStepSubcm - std::abs(pushed)) | -std::abs(as_ints(velocity)[index])) >> 31;
    const std::int32_t step = pushed & slides;
    as_ints(motion.corrections)[index] = step;
    as_ints(motion.position)[index] = start + step;
    as_ints(motion.next_predicted)[index] = held_to(start + 2 * step, low, high);
    any_step |= step;
  }
  return any_step != 0;
}

// The pushes of a batch, as the two halves of each PackedVec2.
struct alignas(64) PushBatch {
  std::array<std::int32_t, 2 * kPairsAtOnce> on_first;
  std::array<std::int32_t, 2 * kPairsAtOnce> on_second;

  void add_to(PackedVec2* sums, const BodyPair* pairs, std::size_t count) const {
    PHALANX_UNROLLED
    for (std::size_t pair = 0; pair < count; ++pair) {
      const BodyPair bodies = pairs[pair];
      PackedVec2 push = 0;
      std::memcpy(&push, &on_first[2 * pair], sizeof push);
      sums[bodies.first] += push;
      std::memcpy(&push, &on_second[2 * pair], sizeof push);
      sums[bodies.second] += push;
    }
  }
};

constexpr Vec2 at_disc_scale(Vec2 offset, int scale) {
  const int left = std::max(0, -scale);
  const std::int32_t limit = kMaxShort >> left;
  const auto scaled = [&](std::int32_t part) {
    return held_to(part >> std::max(0, scale), -limit, limit) * (1 << left);
  };
  return {scaled(offset.x), scaled(offset.y)};
}

// Discs within about a ninetieth of their distance at rest have no useful direction between them.
inline void list_stacked_discs(DiscPairs pairs, const PairPushes& job) {
  for (const BodyPair pair : std::span(pairs.bodies, pairs.count)) {
    const Vec2 offset = job.predicted[pair.first] - job.predicted[pair.second];
    for (const bool is_first : {true, false}) {
      if (length_squared(at_disc_scale(is_first ? offset : -offset, pairs.scale)) >> 16 == 0)
        job.stacked->push_back(is_first ? pair.first : pair.second);
    }
  }
}

// With masks in place of conditions, which compilers turn into more work for the lanes.
constexpr std::int32_t signed_like(std::uint32_t magnitude, std::int32_t sign) {
  const std::int32_t negative = sign >> 31;  // all bits, or none
  return (static_cast<std::int32_t>(magnitude) ^ negative) - negative;
}

constexpr std::int32_t held_within(std::int32_t limit, std::int32_t value) {
  return std::min(std::max(value, -limit), limit);
}

// To the nearest whole number.
constexpr std::int32_t over_unit_length(std::int32_t value) {
  return (value + kUnitLength / 2) >> kDirectionBits;
}

// The floor of the root, up to 2^29. The float root is within 1/128 of the true one, so with the
// bias its floor is right or one too high.
inline std::int32_t small_root(std::int32_t value) {
  const auto root = static_cast<std::int32_t>(std::sqrt(static_cast<float>(value)) + 0.0625F);
  return root + ((value - root * root) >> 31);
}

// With the offset u between the centres, the facings a and b and the half lengths A and B, the
// nearest points of two shafts lie at the s within +-A and the t within +-B that make
//
//     gap = u + s a - t b
//
// shortest. Take the s at which the two lines cross, then the best t for that s, then the best s
// for that t, and hold each to its range. Parallel shafts have many nearest points, so the list
// must order each pair by something that is the same on every peer. A disc is a shaft of no length.
inline Vec2 gap_between_shafts(const CapsulePage& page, std::size_t pair, Vec2 u) {
  constexpr std::int32_t kReach = 1 << kCapsuleBits;
  constexpr int kSineBits = 8;  // few, so that small_quotient can take the dividend
  const Vec2 a{page.first.facing_x[pair], page.first.facing_y[pair]};
  const Vec2 b{page.second.facing_x[pair], page.second.facing_y[pair]};
  const std::int32_t half_a = page.first.half_length[pair];
  const std::int32_t half_b = page.second.half_length[pair];

  const std::int32_t cosine = over_unit_length(a.x * b.x + a.y * b.y);
  const std::int32_t sine =
      over_unit_length((a.x * b.y - a.y * b.x) >> (kDirectionBits - kSineBits));
  const std::int32_t beside = (u.y * b.x - u.x * b.y) >> (kDirectionBits - kSineBits);
  const std::int32_t parallel = (std::abs(sine) - 1) >> 31;  // all bits, or none
  const std::int32_t crossing =
      held_within(half_a, small_quotient(beside & ~parallel, sine | parallel));
  const std::int32_t t =
      held_within(half_b, over_unit_length(u.x * b.x + u.y * b.y + cosine * crossing));
  const std::int32_t s = held_within(half_a, over_unit_length(cosine * t - u.x * a.x - u.y * a.y));
  return {held_within(kReach, u.x + over_unit_length(s * a.x - t * b.x)),
          held_within(kReach, u.y + over_unit_length(s * a.y - t * b.y))};
}

// A page's work in hand. It is done in several loops, since the CPU cannot overlap the long chains
// of one.
struct alignas(64) CapsuleBatch {
  CapsulePage::Column x;  // first the offset between the centres, and then the way to push
  CapsulePage::Column y;
  CapsulePage::Column apart;  // all bits, or none where the shafts cross
  CapsulePage::Column distance;
};

// Shafts that cross part along the line between their centres.
inline void find_headings(const CapsulePage& page, std::size_t count, CapsuleBatch& batch) {
  constexpr int kCrossedShift =
      5;  // within a 32nd of their distance at rest, shafts count as crossed
  for (std::size_t pair = 0; pair < count; ++pair) {
    const std::int32_t reach = page.reach_subcm[pair];
    const auto reciprocal = static_cast<std::uint32_t>(page.reciprocal[pair]);
    const auto of_reach = [&](std::int32_t part) {
      const auto size = static_cast<std::uint32_t>(std::min(std::abs(part), reach));
      return signed_like(size * reciprocal >> (kReciprocalBits - kCapsuleBits), part);
    };
    batch.x[pair] = of_reach(batch.x[pair]);
    batch.y[pair] = of_reach(batch.y[pair]);
  }
  for (std::size_t pair = 0; pair < count; ++pair) {
    const Vec2 u{batch.x[pair], batch.y[pair]};
    const Vec2 gap = gap_between_shafts(page, pair, u);
    const std::int32_t least = page.rest[pair] >> kCrossedShift;
    const std::int32_t apart = (least * least - gap.x * gap.x - gap.y * gap.y) >> 31;
    batch.x[pair] = (gap.x & apart) | (u.x & ~apart);
    batch.y[pair] = (gap.y & apart) | (u.y & ~apart);
    batch.apart[pair] = apart;
  }
  for (std::size_t pair = 0; pair < count; ++pair)
    batch.distance[pair] =
        small_root(batch.x[pair] * batch.x[pair] + batch.y[pair] * batch.y[pair]);
}

// Capsules push by their exact overlap, along the gap between their shafts.
inline void find_pushes(const CapsulePage& page, std::size_t count, const CapsuleBatch& batch,
                        PushBatch& pushes) {
  constexpr int kNormalBits = 9;  // few, so that small_quotient can take the dividend
  constexpr int kGainShift = kCapsuleBits - 3;
  static_assert(kCapsuleGainSubcm == 1 << (kCapsuleBits - kGainShift));
  for (std::size_t pair = 0; pair < count; ++pair) {
    const Vec2 heading{batch.x[pair], batch.y[pair]};
    const std::int32_t distance = batch.distance[pair];
    const std::int32_t overlap = std::max(0, page.rest[pair] - (distance & batch.apart[pair]));
    const auto term_of = [&](std::int32_t part) {
      const std::int32_t normal =
          small_quotient(std::abs(part) << kNormalBits, std::max(1, distance));
      return static_cast<std::uint32_t>(normal * overlap >> kNormalBits);
    };
    const std::uint32_t term_x = term_of(heading.x);
    const std::uint32_t term_y = term_of(heading.y);
    const auto store = [&](std::int32_t gain, Vec2 signs, std::int32_t* halves) {
      const std::int32_t x = signed_like(term_x * gain >> kGainShift, signs.x);
      halves[0] = x;
      halves[1] = signed_like(term_y * gain >> kGainShift, signs.y) + (x >> 31);
    };
    store(page.first.gain[pair], heading, &pushes.on_first[2 * pair]);
    store(page.second.gain[pair], {~heading.x, ~heading.y}, &pushes.on_second[2 * pair]);
  }
}

inline void push_capsule_page(const CapsulePage& page, std::size_t count, const PairPushes& job) {
  constexpr int kStackedShift =
      6;  // within a 64th of their distance at rest, centres are on one point
  CapsuleBatch batch;
  for (std::size_t pair = 0; pair < count; ++pair) {
    prefetch(&page + 1, pair * (sizeof page / kPairsAtOnce));
    const Vec2 offset =
        job.predicted[page.bodies[pair].first] - job.predicted[page.bodies[pair].second];
    batch.x[pair] = offset.x;
    batch.y[pair] = offset.y;
  }
  find_headings(page, count, batch);
  PushBatch pushes;
  find_pushes(page, count, batch, pushes);
  pushes.add_to(job.sums, page.bodies.data(), count);
  if (job.stacked == nullptr) return;
  for (std::size_t pair = 0; pair < count; ++pair) {
    if (batch.distance[pair] > page.rest[pair] >> kStackedShift) continue;
    job.stacked->push_back(page.bodies[pair].first);
    job.stacked->push_back(page.bodies[pair].second);
  }
}

inline void push_capsule_pairs(const CapsulePage* pages, std::size_t pairs, PairPushes job) {
  for (std::size_t done = 0; done < pairs; done += kPairsAtOnce)
    push_capsule_page(*pages++, std::min(pairs - done, kPairsAtOnce), job);
}

}  // namespace phalanx::sim
