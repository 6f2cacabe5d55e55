#include "sim/physics/body_rules.h"

#include <algorithm>
#include <cassert>

namespace phalanx::sim {
namespace {

// Contacts may take a body off its course by this part of its radius a tick.
constexpr std::int32_t kAllowanceDivisor = 4;

MotionLimits limits_of(const UnitType& type, std::int32_t substeps) {
  // A facing is a unit long only to within a few 16,384ths, and so is the shaft along it.
  constexpr int kShaftRoundingShift = 12;
  const std::int32_t reach =
      type.bound_subcm() +
      (type.half_length_subcm > 0 ? 1 + (type.half_length_subcm >> kShaftRoundingShift) : 0);
  if (type.immovable) return {.reach_subcm = reach};
  const std::int32_t allowance =
      std::min(type.radius_subcm / kAllowanceDivisor, kMaxAllowanceSubcm);
  const std::int32_t shoved_speed = std::max(type.speed_subcm_per_tick, allowance);
  const std::int32_t knocked_speed =
      std::min(type.radius_subcm / kSafeStepDivisor * substeps, bounds::kSpeedSubcmPerTick.max);
  return {reach, allowance, shoved_speed, std::max(knocked_speed, shoved_speed)};
}

// A body that stands firm counts as so many times its mass. Against an enemy it is all but
// immovable, or a crowd would wedge a line apart. That holds only for enemies of up to a few times
// its own mass, so that horses and giants still break a line.
constexpr std::int64_t kFirmToFriendFactor = 16;
constexpr std::int64_t kFirmToEnemyFactor = 1'024;
constexpr std::int64_t kLikeMassFactor = 3;

struct Weighed {
  const UnitType& type;
  std::int64_t mass_milli;
};

Weighed weigh(const UnitType& own, const UnitType& other, bool firm_to_friend, bool firm_to_enemy) {
  if (firm_to_enemy && other.mass_milli <= kLikeMassFactor * own.mass_milli)
    return {own, own.mass_milli * kFirmToEnemyFactor};
  return {own, own.mass_milli * (firm_to_friend ? kFirmToFriendFactor : 1)};
}

// By inverse mass.
std::int32_t share_of_overlap(const Weighed& own, const Weighed& other) {
  if (own.type.immovable) return 0;
  if (other.type.immovable) return kWholeShare;
  return scale(kWholeShare, other.mass_milli, own.mass_milli + other.mass_milli);
}

// Jacobi sums a body's corrections, and overshoots when they are many and large. A body of bound B
// can touch about pi * (B + r) / r others of radius r at once. A disc among its equals touches 2
// pi, each with a share of 1/2, so its shares sum to pi. A large, light body's may sum to half as
// much again, which holds each to
//
//     3/2 * r / (B + r).
//
// Returns what the share must be multiplied by for that, out of kWholeShare.
std::int32_t stable_softening(const UnitType& own, const UnitType& other, std::int32_t share) {
  constexpr std::int64_t kStiffestHalves = 3;
  if (share == 0) return kWholeShare;
  const std::int64_t stable_share = kWholeShare * kStiffestHalves * other.radius_subcm / 2 /
                                    (own.bound_subcm() + other.radius_subcm);
  return std::max(1, scale(kWholeShare, std::min<std::int64_t>(stable_share, share), share));
}

PairRule rule_for(const UnitType& first, const UnitType& second, Meeting meeting,
                  const PhysicsRules& physics) {
  if ((first.layers & second.layers) == 0 || (first.immovable && second.immovable) ||
      meeting == Meeting::kPassesThrough)
    return {};

  const Weighed own =
      weigh(first, second, meeting == Meeting::kFirmToFriend, meeting == Meeting::kFirmToEnemy);
  const Weighed other =
      weigh(second, first, meeting == Meeting::kYieldsToFriend, meeting == Meeting::kYieldsToEnemy);
  const std::int32_t first_share = share_of_overlap(own, other);
  const std::int32_t second_share = share_of_overlap(other, own);
  const std::int32_t softening = std::min(stable_softening(first, second, first_share),
                                          stable_softening(second, first, second_share));
  const std::int32_t share =
      scale(first_share, std::int64_t{softening} * physics.relaxation_sixteenths, 16 * kWholeShare);
  const std::int32_t rest = first.radius_subcm + second.radius_subcm;
  const bool are_discs = first.half_length_subcm + second.half_length_subcm == 0;
  return {are_discs ? PairKind::kDiscs : PairKind::kCapsules, rest, share};
}

}  // namespace

BodyRules::BodyRules(const Scenario& scenario, std::int32_t substeps) : substeps_(substeps) {
  assert(substeps > 0);
  for (const UnitType& first : scenario.types) {
    limits_.push_back(limits_of(first, substeps_));
    for (const UnitType& second : scenario.types) {
      for (std::size_t meeting = 0; meeting < kMeetings; ++meeting)
        pairs_.push_back(rule_for(first, second, static_cast<Meeting>(meeting), scenario.physics));
    }
  }
}

bool within_gap(const Scenario& scenario, const Units& units, Slot a, Slot b,
                std::int32_t gap_subcm) {
  const UnitType& type_a = scenario.type(units.type_of(a));
  const UnitType& type_b = scenario.type(units.type_of(b));
  const std::int32_t reach = type_a.radius_subcm + type_b.radius_subcm + gap_subcm;
  const std::int64_t centres_squared = length_squared(units.position[a] - units.position[b]);
  if (centres_squared <= square(reach)) return true;
  if (centres_squared > square(reach + type_a.half_length_subcm + type_b.half_length_subcm)) {
    return false;
  }
  return length_squared(offset_between(shaft_of(scenario, units, a),
                                       shaft_of(scenario, units, b))) <= square(reach);
}

}  // namespace phalanx::sim
