#include <bit>
#include <cstdlib>

#include "sim/kernels/kernels.h"
#include "sim/math/fixed.h"

// Products are taken of magnitudes and signed afterwards. So swapping the bodies of a pair, which
// storage order may do, negates its push exactly.
namespace phalanx::sim {
namespace {

constexpr int kMagnitudeBits = 15;

std::int32_t with_sign_of(std::int32_t magnitude, std::int32_t sign) {
  return sign < 0 ? -magnitude : magnitude;
}

struct Polar {
  Vec2 magnitudes;  // of the direction's parts
  std::int32_t length = 0;
};

// Works on the top 15 bits, so that every product fits 32.
Polar to_polar(Vec2 v) {
  const Vec2 size{std::abs(v.x), std::abs(v.y)};
  const auto largest = static_cast<std::uint32_t>(std::max(size.x, size.y));
  const auto shift = static_cast<int>(std::bit_width(largest >> kMagnitudeBits));
  const Vec2 top{size.x >> shift, size.y >> shift};
  const std::int32_t top_length = length(top);
  const std::int32_t divisor = std::max(top_length, 1);
  return {{(top.x << kDirectionBits) / divisor, (top.y << kDirectionBits) / divisor},
          top_length << shift};
}

Vec2 with_length(Vec2 v, const Polar& polar, std::int32_t new_length) {
  const auto part = [&](std::int64_t magnitude) {
    return static_cast<std::int32_t>((magnitude * new_length + kUnitLength / 2) >> kDirectionBits);
  };
  return {with_sign_of(part(polar.magnitudes.x), v.x), with_sign_of(part(polar.magnitudes.y), v.y)};
}

// At a speed of sqrt(acceleration * distance), half the acceleration is enough to stop in time.
void scalar_drive(DriveBatch& batch, std::size_t count) {
  for (std::size_t unit = 0; unit < count; ++unit) {
    const Vec2 aim{batch.aim_x[unit], batch.aim_y[unit]};
    const Polar to_aim = to_polar(aim);
    const std::int32_t distance = std::min(to_aim.length, kFarAim);
    const auto stoppable =
        static_cast<std::int32_t>(square_root(distance)) * batch.acceleration_root[unit];
    const std::int32_t speed = std::min({batch.top_speed[unit], stoppable, distance});

    const Vec2 velocity{batch.velocity_x[unit], batch.velocity_y[unit]};
    Vec2 change = with_length(aim, to_aim, speed) - velocity;
    const Polar of_change = to_polar(change);
    if (of_change.length > batch.acceleration[unit]) {
      change = with_length(change, of_change, batch.acceleration[unit]);
    }
    batch.velocity_x[unit] = velocity.x + change.x;
    batch.velocity_y[unit] = velocity.y + change.y;
  }
}

std::size_t scalar_gather_candidates(const Sweeps& sweeps, std::span<const BodyRange> ranges,
                                     Vec2 origin, Vec2 half_size, const Candidates& out) {
  std::size_t count = 0;
  for (const BodyRange range : ranges) {
    for (std::uint32_t body = range.first; body < range.first + range.count; ++body) {
      const Vec2 at = Vec2{sweeps.x[body], sweeps.y[body]} - origin;
      const std::int32_t radius = sweeps.radius[body];
      if (std::abs(at.x) > half_size.x + radius || std::abs(at.y) > half_size.y + radius) continue;
      out.x[count] = static_cast<float>(at.x);
      out.y[count] = static_cast<float>(at.y);
      out.radius[count] = static_cast<float>(radius);
      out.body[count++] = body;
    }
  }
  return count;
}

std::size_t scalar_pair_candidates(const Candidates& candidates, BodyRange own, std::size_t total,
                                   const PairArrays& out) {
  std::size_t count = 0;
  for (std::size_t first = own.first; first < own.first + own.count; ++first) {
    for (std::size_t second = first + 1; second < total; ++second) {
      const float dx = candidates.x[second] - candidates.x[first];
      const float dy = candidates.y[second] - candidates.y[first];
      const float reach = candidates.radius[second] + candidates.radius[first];
      if (dx * dx + dy * dy >= reach * reach) continue;
      out.first[count] = candidates.body[first];
      out.second[count++] = candidates.body[second];
    }
  }
  return count;
}

void scalar_measure_pairs(const PairArrays& pairs, std::size_t count, const Vec2* positions,
                          ContactBatch& batch) {
  for (std::size_t pair = 0; pair < count; ++pair) {
    batch.offsets[pair] = positions[pairs.first[pair]] - positions[pairs.second[pair]];
  }
}

// Two bodies a distance d apart that rest at r overlap by r - d. Along their offset, that is
// offset * (r - d) / d, of which each takes its share.
bool scalar_push_pairs(const std::int32_t* sizes, const std::int32_t* shares, std::size_t count,
                       ContactBatch& batch) {
  bool any_coincident = false;
  for (std::size_t pair = 0; pair < count; ++pair) {
    const std::int32_t rest = sizes[pair] & 0xffff;
    const int shift = sizes[pair] >> 16;
    const Vec2 offset = batch.offsets[pair];
    const Vec2 apart{std::min(std::abs(offset.x) >> shift, rest),
                     std::min(std::abs(offset.y) >> shift, rest)};
    const std::int32_t distance = length(apart);
    const bool coincident = distance < ContactProfile::kCoincident;
    any_coincident = any_coincident || coincident;
    const std::int32_t ratio =
        coincident || distance >= rest ? 0 : ((rest - distance) << kDirectionBits) / distance;
    const Vec2 overlap{apart.x * ratio >> kDirectionBits, apart.y * ratio >> kDirectionBits};
    const auto push = [&](std::int32_t share) {
      const int unshift = ContactProfile::kShareBits - shift;
      return Vec2{with_sign_of(overlap.x * share >> unshift, offset.x),
                  with_sign_of(overlap.y * share >> unshift, offset.y)};
    };
    batch.first_pushes[pair] = push(shares[pair] & 0xffff);
    batch.second_pushes[pair] = push(shares[pair] >> 16);
  }
  return any_coincident;
}

void add_wrapping(Vec2& sum, Vec2 term) {
  sum = {static_cast<std::int32_t>(std::int64_t{sum.x} + term.x),
         static_cast<std::int32_t>(std::int64_t{sum.y} + term.y)};
}

void scalar_sum_pushes(const PairArrays& pairs, std::size_t count, const ContactBatch& batch,
                       BodyRange own, Vec2* corrections) {
  for (std::size_t pair = 0; pair < count; ++pair) {
    add_wrapping(corrections[pairs.first[pair] - own.first], batch.first_pushes[pair]);
    add_wrapping(corrections[std::min(pairs.second[pair] - own.first, own.count)],
                 -batch.second_pushes[pair]);
  }
}

void scalar_advance(const Motion& motion, std::size_t count) {
  for (std::size_t body = 0; body < count; ++body) {
    const Rect box{motion.low[body], motion.high[body]};
    const Vec2 correction = Rect::around({}, kMaxCorrection).nearest_to(motion.corrections[body]);
    const Vec2 position = box.nearest_to(motion.predicted[body] + correction);
    const Vec2 step = position - motion.position[body];
    motion.corrections[body] = step;
    motion.position[body] = position;
    motion.next_predicted[body] = box.nearest_to(position + step);
  }
}

}  // namespace

const Kernels kScalarKernels{scalar_drive,         scalar_gather_candidates, scalar_pair_candidates,
                             scalar_measure_pairs, scalar_push_pairs,        scalar_sum_pushes,
                             scalar_advance};

}  // namespace phalanx::sim
