#pragma once

#include <cstdint>
#include <vector>

#include "sim/kernels/kernels.h"
#include "sim/math/segment.h"
#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

enum class PairKind : std::uint8_t { kApart, kDiscs, kCapsules };

struct PairRule {
  ContactProfile profile;
  PairKind kind = PairKind::kApart;
};

// How one type of body may move.
struct MotionLimits {
  std::int32_t bound_subcm = 0;
  // How far contacts may take it off its own course in a tick, on each axis. This bounds every
  // sweep, so one neighbour list a tick holds every contact.
  std::int32_t allowance_subcm = 0;
  // Contacts never speed it up beyond this, on each axis, so a pile spreads without being flung.
  std::int32_t shoved_speed_subcm_per_tick = 0;
  // Nor does knockback beyond this, which keeps each substep shorter than half its radius.
  std::int32_t knocked_speed_subcm_per_tick = 0;
};

// What the solver derives from a scenario's types.
class BodyRules {
 public:
  explicit BodyRules(const Scenario& scenario);

  // The scenario's, or more where a type is fast for its size.
  std::int32_t substeps() const { return substeps_; }
  Vec2 per_substep(Vec2 velocity) const {
    // The default gets a constant divisor, which is several times cheaper.
    constexpr std::int32_t kUsual = PhysicsRules{}.substeps;
    return substeps_ == kUsual ? Vec2{velocity.x / kUsual, velocity.y / kUsual}
                               : Vec2{velocity.x / substeps_, velocity.y / substeps_};
  }
  const MotionLimits& limits(std::int32_t type) const { return limits_[type]; }
  const PairRule& pair(std::int32_t first_type, std::int32_t second_type) const {
    return pairs_[first_type * limits_.size() + second_type];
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
