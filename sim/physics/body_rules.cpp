#include "sim/physics/body_rules.h"

#include <bit>

namespace phalanx::sim {
namespace {

constexpr std::int32_t kMaxSubsteps = 64;
constexpr std::int32_t kMaxAllowanceSubcm = bounds::cm(64);

// A body that moves a quarter of its radius a substep is stopped before it can pass another.
std::int32_t substeps_for(const Scenario& scenario) {
  std::int32_t substeps = scenario.physics.substeps;
  for (const UnitType& type : scenario.types) {
    const std::int32_t needed =
        (4 * type.speed_subcm_per_tick + type.radius_subcm - 1) / type.radius_subcm;
    substeps = std::max(substeps, std::min(needed, kMaxSubsteps));
  }
  return substeps;
}

MotionLimits limits_of(const UnitType& type, std::int32_t substeps) {
  const std::int32_t reach =
      type.bound_subcm() + (type.half_length_subcm > 0 ? 1 + (type.half_length_subcm >> 12) : 0);
  if (type.immovable) return {.reach_subcm = reach};
  const std::int32_t allowance = std::min(type.radius_subcm / 4, kMaxAllowanceSubcm);
  const std::int32_t shoved_speed = std::max(type.speed_subcm_per_tick, allowance);
  const std::int32_t knocked_speed =
      std::min(type.radius_subcm / 4 * substeps, bounds::kSpeedSubcmPerTick.max);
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

// Jacobi sums a body's corrections, and overshoots when they are many and large. A body can touch
// about pi * (own bound + other radius) / other radius of the others at once, so a large, light
// body's contacts are softened until that many together are as stiff as a disc's among its equals,
// and half as much again.
std::int32_t stable_softening(const UnitType& own, const UnitType& other, std::int32_t share) {
  if (share == 0) return kWholeShare;
  const std::int64_t stable_share = std::int64_t{kWholeShare} * 3 * other.radius_subcm / 2 /
                                    (own.bound_subcm() + other.radius_subcm);
  return std::max(1, scale(kWholeShare, std::min<std::int64_t>(stable_share, share), share));
}

// The disc kernel has no root and no division. For two discs at an offset of length d that rest at
// r, it sums the term
//
//     t = d * (r^2 - d^2) / 2^31,
//
// with d and r scaled so that r has 14 or 15 bits. With the overlap o = r - d, that is
//
//     t = 2 r^2 o / 2^31 * (1 - o/r) * (1 - o/2r).
//
// The push should be share * o, so the gain from terms to pushes is share * 2^30 / r^2, but for
// the two brackets. They are made up for at o = 3% of r, where a pressed crowd rests: there they
// come to 0.97 * 0.985 = 0.955, or about 21/22. The gain is then cut to 15 bits and a shift, so
// that its product with a sum of terms fits 32 bits.
DiscProfile disc_profile(std::int32_t rest_subcm, std::int32_t share) {
  constexpr std::int32_t kLeastUnscaled = 12'288;
  const int width = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(rest_subcm)));
  DiscProfile profile;
  if (width > 15) profile.shift_right = width - 15;
  if (rest_subcm < kLeastUnscaled) profile.shift_left = 15 - width;
  const std::int64_t rest = std::max(1, rest_subcm >> profile.shift_right << profile.shift_left);
  profile.rest_squared = static_cast<std::int32_t>(rest * rest >> 16);
  // The largest term is 2 / sqrt(27) of rest^3 / 2^31, and rounding adds at most 2.
  profile.terms_per_short =
      static_cast<std::int32_t>(32'767 / ((rest * rest * rest >> 31) * 2 / 5 + 3));

  constexpr int kSpareBits = 17;
  constexpr std::int64_t kBracketsNumerator = 21;
  constexpr std::int64_t kBracketsDenominator = 22;
  const std::int64_t gain = (std::int64_t{share} << (30 + kSpareBits)) / (rest * rest) *
                            kBracketsDenominator / kBracketsNumerator;
  const int excess = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(gain) >> 15));
  const int shift = 15 + kSpareBits - excess - profile.shift_right + profile.shift_left;
  profile.gain_shift = std::min(shift, 30);
  profile.gain = static_cast<std::int32_t>(gain >> (excess + shift - profile.gain_shift));
  return profile;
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
  if (first.half_length_subcm + second.half_length_subcm > 0)
    return {PairKind::kCapsules, rest, share};
  return {PairKind::kDiscs, rest, share, disc_profile(rest, share)};
}

}  // namespace

BodyRules::BodyRules(const Scenario& scenario) : substeps_(substeps_for(scenario)) {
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
