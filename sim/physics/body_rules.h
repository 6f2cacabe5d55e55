#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/kernels/kernels.h"
#include "sim/math/segment.h"
#include "sim/physics/body_kind.h"
#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

enum class PairKind : std::uint8_t { kApart, kDiscs, kCapsules };

inline constexpr std::int32_t kWholeShare = 1 << 15;

// Contacts are sure to stop a body that moves at most this part of its radius in a substep.
inline constexpr std::int32_t kSafeStepDivisor = 4;
inline constexpr std::int32_t kMaxAllowanceSubcm = bounds::cm(64);

// How one type of body yields to another.
struct PairRule {
  PairKind kind = PairKind::kApart;
  std::int32_t rest_subcm = 0;  // the sum of the radii
  // Of an overlap, how much the first body yields in one substep, out of kWholeShare.
  std::int32_t share = 0;
};

// How one type of body may move.
struct MotionLimits {
  // Its bound, and for a capsule what rounding may add to that.
  std::int32_t reach_subcm = 0;
  // How far contacts may take it off its own course in a tick, on each axis. This bounds every
  // sweep, so one neighbour list a tick holds every contact.
  std::int32_t allowance_subcm = 0;
  // Contacts never speed it up beyond this, on each axis, so a pile spreads without being flung.
  std::int32_t shoved_speed_subcm_per_tick = 0;
  // Nor does knockback beyond this, which keeps each substep shorter than a quarter of its radius.
  std::int32_t knocked_speed_subcm_per_tick = 0;
};

// What the solver derives from a scenario's types.
class BodyRules {
 public:
  BodyRules(const Scenario& scenario, std::int32_t substeps);

  std::int32_t substeps() const { return substeps_; }
  std::span<const MotionLimits> limits() const { return limits_; }
  const MotionLimits& limits(std::int32_t kind) const { return limits_[type_of_kind(kind)]; }
  const PairRule& pair(std::size_t first_type, std::size_t second_type, Meeting meeting) const {
    return pairs_[(first_type * limits_.size() + second_type) * kMeetings + raw(meeting)];
  }

 private:
  std::int32_t substeps_;
  std::vector<MotionLimits> limits_;
  std::vector<PairRule> pairs_;
};

inline Vec2 half_shaft(const UnitType& type, Vec2 facing) {
  return type.half_length_subcm == 0 ? Vec2{} : along(facing, type.half_length_subcm);
}

inline Segment shaft_of(const Scenario& scenario, const Units& units, Slot slot) {
  return Segment::around(units.position[slot],
                         half_shaft(scenario.type(units.type_of(slot)), units.facing[slot]));
}

// Whether the surfaces of two units are at most this far apart.
bool within_gap(const Scenario& scenario, const Units& units, Slot a, Slot b,
                std::int32_t gap_subcm);

}  // namespace phalanx::sim
