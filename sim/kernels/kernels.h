#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/kernels/lookahead.h"
#include "sim/kernels/simd.h"
#include "sim/math/vec2.h"

// For a loop whose rounds touch nothing of each other's, which the compiler cannot prove.
#if defined(__GNUC__) && !defined(__clang__)
#define PHALANX_INDEPENDENT_ROUNDS _Pragma("GCC ivdep")
#else
#define PHALANX_INDEPENDENT_ROUNDS
#endif
// For a short loop that no vector unit can take.
#ifdef __GNUC__
#define PHALANX_UNROLLED _Pragma("GCC unroll 4")
#else
#define PHALANX_UNROLLED
#endif

// The hot loops of a step. Those in motion_loops.h are plain code that is compiled
// once for each SIMD level. For the others, scalar_kernels.cpp defines the result, and
// vector_kernels.cpp gives the same at each level.
namespace phalanx::sim {

inline constexpr std::size_t kBatchSize = 256;

template <class Element>
using BatchArray = std::array<Element, kBatchSize>;

// An aim this far off is never braked for.
inline constexpr std::int32_t kFarAim = 1 << 29;

// Every element must hold a valid value, also past the count in use.
struct alignas(64) DriveBatch {
  BatchArray<std::int32_t> aim_x{};  // from the unit to where it wants to go
  BatchArray<std::int32_t> aim_y{};
  BatchArray<std::int32_t> least_distance{};  // kFarAim to pass the aim, or 0 to stop on it
  BatchArray<std::int32_t> look_x{};
  BatchArray<std::int32_t> look_y{};
  BatchArray<std::int32_t> turns{};
  BatchArray<std::int32_t> top_speed{};
  BatchArray<std::int32_t> acceleration{};
  BatchArray<std::int32_t> acceleration_root{};
  BatchArray<std::int32_t> velocity_x{};  // updated in place
  BatchArray<std::int32_t> velocity_y{};

  BatchArray<std::int32_t> work_x{};  // the kernel's own
  BatchArray<std::int32_t> work_y{};
  BatchArray<std::int32_t> work_length{};
};

// The most bodies in a range that a kernel is given. It may read that many from the range's start,
// so arrays by body are padded by as much.
inline constexpr std::uint32_t kMaxGroupBodies = 16;

struct BodyRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  constexpr std::uint32_t last() const { return first + count; }
};

inline constexpr std::int32_t kMaxShort = 32'767;
// The pushes of one type on one body are held to this on each axis, before the gain.
inline constexpr std::int32_t kMaxPushSum = 65'535;

// How one type of disc yields to another. Offsets are scaled so that the distance at rest has 14 or
// 15 bits, which lets the kernel work in 16-bit lanes.
struct DiscProfile {
  int shift_right = 0;
  int shift_left = 0;
  std::int32_t rest_squared = 0;     // scaled, and then divided by 2^16
  std::int32_t terms_per_short = 1;  // so many pushes cannot overflow 16 bits
  std::int32_t gain = 0;             // with its shift, from a sum of pushes to subcm
  int gain_shift = 0;
};

// A group of discs against all the discs of one type that any of them may touch. One that does not
// touch pushes by exactly zero, so no result depends on how bodies were grouped.
struct DiscRun {
  BodyRange own;
  BodyRange candidates;  // an even number
  const DiscProfile* profile = nullptr;
  bool lists_own = false;
};

struct DiscPushes {
  std::span<const DiscRun> runs;
  const std::uint32_t* candidates;
  const Vec2* predicted;
  std::uint32_t first_body;  // whose correction is the first
  Vec2* corrections;         // added to, and padded
  // If given, gets each body that has another on its very point, once for each such run.
  std::vector<std::uint32_t>* stacked;
  Lookahead ahead;  // takes a step for each run
};

// The start of a tick for a run of bodies.
struct MotionStart {
  const Vec2* position;
  const Vec2* velocity;
  Vec2* low;  // comes in as each body's allowance
  Vec2* high;
  Vec2* predicted;
};

// One substep of a run of bodies.
struct Motion {
  Vec2* corrections;  // summed pushes; replaced by the step that each body took
  const Vec2* predicted;
  const Vec2* low;  // the corners of the box that the body keeps to in this tick
  const Vec2* high;
  Vec2* position;
  Vec2* next_predicted;
};

// Sums of pushes wrap, so that their order cannot matter.
constexpr void add_wrapping(Vec2& sum, Vec2 term) {
  sum = {static_cast<std::int32_t>(std::int64_t{sum.x} + term.x),
         static_cast<std::int32_t>(std::int64_t{sum.y} + term.y)};
}

struct PairKernels;

struct Kernels {
  // Accelerates toward the aim, and brakes in time to stop on it.
  void (*drive)(DriveBatch& batch, std::size_t count);

  std::int32_t (*start_motion)(MotionStart start, std::size_t count, std::int32_t substeps);
  bool (*advance)(Motion motion, std::size_t count);
  void (*derive_velocities)(const Vec2* before, const Vec2* shoved_limits, Vec2* steps,
                            std::size_t count, std::int32_t substeps);
  const PairKernels* pairs;
  // XXH3, as in state/xxh3.h.
  std::uint64_t (*digest)(std::span<const std::int32_t> words, std::uint64_t seed);

  // For the solver of rules version 1, which tests groups of discs against their candidates.
  Rect (*join_boxes)(const Vec2* low, const Vec2* high, std::size_t count);
  // Lists the bodies whose boxes overlap the area, and returns how many. `out` has room for
  // kMaxGroupBodies a range.
  std::size_t (*select_bodies)(const Vec2* low, const Vec2* high, std::span<const BodyRange> ranges,
                               const Rect& area, std::uint32_t* out);
  void (*push_discs)(const DiscPushes& job);
};

extern const Kernels kScalarKernels;

// Null for a level that this build or this CPU lacks.
const Kernels* kernels_for(SimdLevel level);

}  // namespace phalanx::sim
