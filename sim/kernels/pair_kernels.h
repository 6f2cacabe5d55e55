#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/kernels/kernels.h"

// The hot loops of the solver that lists pairs. box_loops.h, pair_loops.h and
// scalar_kernels.cpp define them.
namespace phalanx::sim {

// A Vec2 as the number x + 2^32 y, so that one instruction adds or subtracts both axes.
using PackedVec2 = std::uint64_t;

constexpr PackedVec2 packed(Vec2 v) {
  return static_cast<PackedVec2>(v.x) + (static_cast<PackedVec2>(v.y) << 32);
}

// A point of the search's own frame, as x + 2^16 y. Both are below kFrameSize.
using FramePoint = std::uint32_t;
inline constexpr std::int32_t kFrameSize = 32'000;

// The search's coarse coordinates: subcm from the origin, shifted right.
struct Frame {
  Vec2 origin;
  int shift = 0;
};

// For each body, a box that holds its centre or its shaft throughout the tick, and its radius.
struct FrameBoxes {
  FramePoint* low;
  FramePoint* high;
  std::int32_t* radius;
};

// All that a run of bodies can cover in this tick.
struct Cover {
  Rect reach;
  std::int32_t overhang_subcm = 0;  // the furthest that one reaches from where it starts
};

// A lattice of bins, each twice as high as wide, for the bodies of one range of sizes.
struct Bins {
  std::int32_t least_extent = 0;
  std::int32_t largest_extent = 0;
  std::uint32_t per_width_q16 = 0;  // 2^16 over a bin's width, rounded down
  std::uint32_t first = 0;          // the number of the bin at the frame's origin
  std::uint32_t row_length = 0;

  constexpr std::uint32_t column_at(std::uint32_t x) const { return x * per_width_q16 >> 16; }
  constexpr std::uint32_t row_at(std::uint32_t y) const { return y * per_width_q16 >> 17; }
};

struct ExtentCount {
  std::int32_t least = 0;
  std::int32_t largest = 0;
  std::int32_t count = 0;
};

// One body against the bodies from `first` up to `last`.
struct Window {
  std::uint32_t body = 0;
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

// A kernel may read this far past a window's end, and write as far past its last pair.
inline constexpr std::size_t kWindowPadding = 8;

// Discs are pushed in 16-bit lanes. Their offsets are shifted right by their *scale*, or left if it
// is below 0, so that the distance at rest has 14 or 15 bits. Each scale has a list of its own.
inline constexpr int kLeastDiscScale = -5;
inline constexpr int kLargestDiscScale = 7;
// The term is shifted left by this, so that every gain is a fraction.
inline constexpr int kDiscTermShift = 2;
// A kernel takes whole vectors of pairs, so a list is padded with so many that push nothing.
inline constexpr std::size_t kDiscPadding = 4;
// A kernel works out so many pushes, and then adds them.
inline constexpr std::size_t kPairsAtOnce = 128;

struct BodyPair {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
};

struct alignas(8) DiscTerms {
  std::int16_t rest_squared = 0;  // scaled, and then divided by 2^16
  std::int16_t first_gain = 0;    // these two in 32,768ths
  std::int16_t second_gain = 0;
  std::int16_t unused = 0;
};

struct DiscPairs {
  const BodyPair* bodies;
  const DiscTerms* terms;
  std::size_t count;
  int scale;
};

// Lengths within a pair with a capsule are fractions of its reach, with so many bits.
inline constexpr int kCapsuleBits = 14;
// A length times the pair's reciprocal is such a fraction, with so many.
inline constexpr int kReciprocalBits = 31;
inline constexpr std::int32_t kCapsuleGainSubcm = 8;

// Pairs of which one or both are capsules.
struct alignas(64) CapsulePage {
  using Column = std::array<std::int32_t, kPairsAtOnce>;

  std::array<BodyPair, kPairsAtOnce> bodies;
  Column
      reach_subcm;    // further apart than this on an axis, the centres are sure to be out of touch
  Column reciprocal;  // of the reach, rounded up
  Column rest;
  struct Side {
    Column gain;
    Column facing_x;
    Column facing_y;
    Column half_length;
  } first, second;
};

// A body that stands still takes no step as short as this. Rounding would otherwise keep a packed
// crowd trembling for good.
inline constexpr std::int32_t kStickingStepSubcm = 3;

// One substep's pushes. A pair that does not touch adds exactly zero, so it cannot matter which of
// those are listed.
struct PairPushes {
  const Vec2* predicted;
  PackedVec2* sums;  // added to
  // If given, gets both bodies of each pair that lies on one point.
  std::vector<std::uint32_t>* stacked;
};

struct PairKernels {
  // `cover_low` comes in as how far each body extends from its centre.
  Cover (*cover_bodies)(const Vec2* position, const Vec2* low, const Vec2* high, Vec2* cover_low,
                        Vec2* cover_high, std::size_t count);
  // A body's extent is half the side of a square that holds its cover, or 0 if its radius is.
  void (*put_in_frame)(const Vec2* cover_low, const Vec2* cover_high, const std::int32_t* radius,
                       std::size_t count, Frame frame, FrameBoxes boxes, std::int32_t* extents);
  // Of the extents from `least` to `largest`.
  ExtentCount (*count_extents)(const std::int32_t* extents, std::size_t count, std::int32_t least,
                               std::int32_t largest);
  // Leaves the numbers of other sizes alone.
  void (*number_bins)(FrameBoxes boxes, const std::int32_t* extents, std::size_t count, Bins bins,
                      std::uint32_t* numbers);
  // Lists the pairs whose boxes are nearer than the sum of their radii, and returns how many.
  std::size_t (*select_pairs)(FrameBoxes boxes, std::span<const Window> windows,
                              std::uint32_t* firsts, std::uint32_t* seconds);

  void (*push_discs)(DiscPairs pairs, PairPushes job);
  void (*push_capsules)(const CapsulePage* pages, std::size_t pairs, PairPushes job);
  // As Kernels::advance, but from the sums, and with friction for those whose velocity is 0.
  bool (*advance)(const PackedVec2* sums, const Vec2* velocity, Motion motion, std::size_t count);
};

}  // namespace phalanx::sim
