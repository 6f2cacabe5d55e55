#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/math/vec2.h"
#include "sim/parallel/simd.h"

// The hot loops of a step. scalar_kernels.cpp defines their results, and vector_kernels.cpp gives
// the same at each SIMD level.
namespace phalanx::sim {

inline constexpr std::size_t kBatchSize = 256;

// A kernel may read, or write rubbish to, this many elements past the end of an array that says so.
inline constexpr std::size_t kKernelPadding = 16;

// Every element must hold valid values, also past the count in use.
template <class Element>
using BatchArray = std::array<Element, kBatchSize>;

// An aim this far off is never braked for.
inline constexpr std::int32_t kFarAim = 1 << 29;

struct alignas(64) DriveBatch {
  BatchArray<std::int32_t> aim_x{};  // from the unit to where it wants to stop
  BatchArray<std::int32_t> aim_y{};
  BatchArray<std::int32_t> top_speed{};
  BatchArray<std::int32_t> acceleration{};
  BatchArray<std::int32_t> acceleration_root{};
  BatchArray<std::int32_t> velocity_x{};  // updated in place
  BatchArray<std::int32_t> velocity_y{};
};

struct BodyRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

// For each body, a circle that it cannot leave in this tick. Padded.
struct Sweeps {
  const std::int32_t* x;
  const std::int32_t* y;
  const std::int32_t* radius;
};

// Sweeps near one place, relative to it. Floats are safe here, since they only pick a superset of
// the contacts, and a pair that does not touch pushes by exactly zero. Padded.
struct Candidates {
  float* x;
  float* y;
  float* radius;
  std::uint32_t* body;
};

// Pairs of bodies. Padded where they are written.
struct PairArrays {
  std::uint32_t* first;
  std::uint32_t* second;
};

// How two types of body meet, packed for the push kernel.
struct ContactProfile {
  // Lengths are shifted right by `shift` so that the sum of two squares fits 31 bits.
  static constexpr int kRestBits = 15;
  // A share is that of the overlap by which one body yields in one substep.
  static constexpr int kShareBits = 15;
  // Below this shifted distance, two bodies have no reliable direction between them.
  static constexpr std::int32_t kCoincident = 64;

  std::int32_t size = 0;    // the shifted distance at rest, with the shift in the high half
  std::int32_t shares = 0;  // the first body's, with the second's in the high half

  constexpr int shift() const { return size >> 16; }
};

struct alignas(64) ContactBatch {
  BatchArray<Vec2> offsets{};  // from the second body to the first
  BatchArray<Vec2> first_pushes{};
  BatchArray<Vec2> second_pushes{};  // to be subtracted
};

// One substep of a run of bodies. Not padded.
struct Motion {
  Vec2* corrections;  // summed pushes; replaced by the step that each body took
  const Vec2* predicted;
  const Vec2* low;  // the corners of the box that the body keeps to in this tick
  const Vec2* high;
  Vec2* position;
  Vec2* next_predicted;
};

// Sums of pushes wrap, and are held to this before use.
inline constexpr std::int32_t kMaxCorrection = 1 << 24;

struct Kernels {
  // Accelerates toward the aim, and brakes in time to stop on it.
  void (*drive)(DriveBatch& batch, std::size_t count);

  // Keeps the sweeps that reach into a box of this half size around the origin. Returns how many.
  std::size_t (*gather_candidates)(const Sweeps& sweeps, std::span<const BodyRange> ranges,
                                   Vec2 origin, Vec2 half_size, const Candidates& out);
  // Pairs each of the `own` candidates with the later ones that it meets. Returns how many pairs.
  std::size_t (*pair_candidates)(const Candidates& candidates, BodyRange own, std::size_t total,
                                 const PairArrays& out);

  void (*measure_pairs)(const PairArrays& pairs, std::size_t count, const Vec2* positions,
                        ContactBatch& batch);
  // `sizes` and `shares` are padded. Returns whether a pair was coincident, and so got no push.
  bool (*push_pairs)(const std::int32_t* sizes, const std::int32_t* shares, std::size_t count,
                     ContactBatch& batch);
  // Corrections start at own.first. Pushes on any other body go to one spare element at the end.
  void (*sum_pushes)(const PairArrays& pairs, std::size_t count, const ContactBatch& batch,
                     BodyRange own, Vec2* corrections);
  void (*advance)(const Motion& motion, std::size_t count);
};

extern const Kernels kScalarKernels;

// Null for a level that this build or this CPU lacks.
const Kernels* kernels_for(SimdLevel level);

}  // namespace phalanx::sim
