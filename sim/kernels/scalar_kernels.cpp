#include <bit>
#include <cstdlib>

#include "sim/kernels/box_loops.h"
#include "sim/kernels/kernels.h"
#include "sim/kernels/motion_loops.h"
#include "sim/kernels/pair_loops.h"
#include "sim/math/fixed.h"
#include "sim/state/state_digests.h"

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
    const std::int32_t distance =
        std::max(std::min(to_aim.length, kFarAim), batch.least_distance[unit]);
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

std::size_t scalar_select_bodies(const Vec2* low, const Vec2* high,
                                 std::span<const BodyRange> ranges, const Rect& area,
                                 std::uint32_t* out) {
  std::size_t count = 0;
  for (const BodyRange range : ranges) {
    for (std::uint32_t body = range.first; body < range.last(); ++body) {
      if (area.overlaps({low[body], high[body]})) out[count++] = body;
    }
  }
  return count;
}

// Two discs a distance d apart that rest at r push each other by offset * (r^2 - d^2) / 2r^2. Near
// rest that is their overlap, along their offset, and it needs no root and no division. It peaks at
// d = 0.58 r, far deeper than a crowd presses. Returns how many candidates lie on the body's point.
std::int32_t push_disc(Vec2 at, const DiscRun& run, const DiscPushes& job, Vec2& correction) {
  const DiscProfile& profile = *run.profile;
  const std::int32_t limit = kMaxShort >> profile.shift_left;
  const auto scaled = [&](std::int32_t offset) {
    return std::clamp(offset >> profile.shift_right, -limit, limit) * (1 << profile.shift_left);
  };
  Vec2 sum;
  std::int32_t stacked = 0;
  for (const std::uint32_t other :
       std::span(job.candidates + run.candidates.first, run.candidates.count)) {
    const Vec2 offset{scaled(at.x - job.predicted[other].x), scaled(at.y - job.predicted[other].y)};
    const std::int32_t distance_squared = (offset.x * offset.x + offset.y * offset.y) >> 16;
    const std::int32_t depth = std::max(0, profile.rest_squared - distance_squared);
    add_wrapping(sum, {(offset.x * depth + (1 << 14)) >> 15, (offset.y * depth + (1 << 14)) >> 15});
    stacked += distance_squared == 0 ? 1 : 0;
  }
  const auto share_of = [&](std::int32_t part) {
    const std::int32_t size = std::abs(std::clamp(part, -kMaxPushSum, kMaxPushSum));
    return with_sign_of(size * profile.gain >> profile.gain_shift, part);
  };
  add_wrapping(correction, {share_of(sum.x), share_of(sum.y)});
  return stacked;
}

void scalar_push_discs(const DiscPushes& job) {
  for (const DiscRun& run : job.runs) {
    for (std::uint32_t body = run.own.first; body < run.own.last(); ++body) {
      const std::int32_t stacked =
          push_disc(job.predicted[body], run, job, job.corrections[body - job.first_body]);
      if (job.stacked != nullptr && stacked > (run.lists_own ? 1 : 0)) job.stacked->push_back(body);
    }
  }
}

std::size_t scalar_select_pairs(FrameBoxes boxes, std::span<const Window> windows,
                                std::uint32_t* firsts, std::uint32_t* seconds) {
  std::size_t count = 0;
  for (const Window window : windows) {
    for (std::uint32_t other = window.first; other < window.last; ++other) {
      const auto gap_on = [&](std::uint32_t (*axis)(FramePoint)) {
        return std::max({std::int64_t{axis(boxes.low[other])} - axis(boxes.high[window.body]),
                         std::int64_t{axis(boxes.low[window.body])} - axis(boxes.high[other]),
                         std::int64_t{0}});
      };
      const std::int32_t rest = boxes.radius[window.body] + boxes.radius[other];
      firsts[count] = window.body;
      seconds[count] = other;
      count += square(gap_on(x_of)) + square(gap_on(y_of)) < square(rest) ? 1 : 0;
    }
  }
  return count;
}

// Two discs at an offset of length d that rest at r push each other by
//
//     share * offset * (1 - d^2 / r^2) / 2.
//
// Near rest that is their share of the overlap, and it needs no root and no division. It peaks at
// d = 0.58 r, far deeper than a crowd presses. Each works it out from its own offset, so the order
// of the pair cannot matter. physics/contact_rules.cpp derives the gain.
PackedVec2 push_on_disc(Vec2 offset, int scale, std::int32_t rest_squared, std::int32_t gain) {
  const auto times_fraction = [](std::int32_t value, std::int32_t in_32768ths) {
    return (value * in_32768ths + (1 << 14)) >> 15;
  };
  const Vec2 scaled = at_disc_scale(offset, scale);
  const std::int32_t depth =
      std::max(0, rest_squared - ((scaled.x * scaled.x + scaled.y * scaled.y) >> 16));
  const auto push_of = [&](std::int32_t part) {
    return times_fraction(times_fraction(part, depth) * (1 << kDiscTermShift), gain);
  };
  return packed({push_of(scaled.x), push_of(scaled.y)}) << std::max(0, scale);
}

void scalar_push_disc_pairs(DiscPairs pairs, PairPushes job) {
  for (std::size_t pair = 0; pair < pairs.count; ++pair) {
    const BodyPair bodies = pairs.bodies[pair];
    const DiscTerms terms = pairs.terms[pair];
    const Vec2 offset = job.predicted[bodies.first] - job.predicted[bodies.second];
    job.sums[bodies.first] +=
        push_on_disc(offset, pairs.scale, terms.rest_squared, terms.first_gain);
    job.sums[bodies.second] +=
        push_on_disc(-offset, pairs.scale, terms.rest_squared, terms.second_gain);
  }
  if (job.stacked != nullptr) list_stacked_discs(pairs, job);
}

constexpr PairKernels kScalarPairKernels{
    cover_bodies,        put_in_frame,           count_extents,      number_bins,
    scalar_select_pairs, scalar_push_disc_pairs, push_capsule_pairs, advance_with_friction};

}  // namespace

const Kernels kScalarKernels{scalar_drive,      start_motion,         advance_motion,
                             derive_velocities, &kScalarPairKernels,  portable_digest,
                             join_boxes,        scalar_select_bodies, scalar_push_discs};

}  // namespace phalanx::sim
