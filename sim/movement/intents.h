#pragma once

#include <cstdlib>
#include <span>

#include "sim/combat/engagement.h"
#include "sim/movement/pace.h"

// Where each unit wants to go and to look in this tick, and how hard it tries. These are loops in
// the style of kernels/lanes.h, which Steering runs.
namespace phalanx::sim {

// A unit in formation makes up the distance to its place in about this long.
inline constexpr std::int32_t kCatchUpMs = 400;

namespace trait {
inline constexpr std::int32_t kWalks = 1;
inline constexpr std::int32_t kShoots = 2;
inline constexpr std::int32_t kImmovable = 4;
inline constexpr std::int32_t kCapsule = 8;
inline constexpr std::int32_t kAimsFinely = 16;
}  // namespace trait

// What the loops leave to their caller.
namespace mark {
inline constexpr std::int32_t kTurns = 1;
inline constexpr std::int32_t kVeers = 2;
inline constexpr std::int32_t kIsOutOfStep = 4;
inline constexpr std::int32_t kHasNewFooting = 8;
inline constexpr std::int32_t kLooksAhead = 16;  // along its aim; only set if that matters
}  // namespace mark

// At most kBatchSize units.
struct IntentScene {
  const Army& army;
  const Engagements& engagements;
  const Paces& paces;
  std::span<const Vec2> place_velocities;
  std::span<std::int32_t> body_kinds;
  SlotRange slots;
};

struct IntentBatch {
  // It comes in with each unit's look when at rest, and with its type's acceleration.
  DriveBatch drive;
  // These come in too.
  Lanes traits{};
  Lanes bound{};
  Lanes own_speed{};
  Lanes alliance{};

  Lanes walks{};  // on its own way, as opposed to keeping a place or standing
  Lanes footing{};
  Lanes aim_cotangent{};  // of the angle within which it need not turn
  Lanes marks{};
};

inline bool faces(Vec2 facing, Vec2 look, std::int32_t cotangent) {
  return std::abs(wide_dot(left_of(facing), look)) * cotangent <= wide_dot(facing, look);
}

struct IntentLoops {
  explicit IntentLoops(SimdLevel simd);

  // Returns whether any unit moves or wants to.
  bool (*choose_aims)(const IntentScene& scene, IntentBatch& batch);
  void (*choose_efforts)(const IntentScene& scene, IntentBatch& batch);
  void (*store_velocities)(const IntentScene& scene, const IntentBatch& batch);
};

}  // namespace phalanx::sim
