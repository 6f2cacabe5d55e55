#include "sim/physics/contact_rules.h"

#include <bit>
#include <cassert>

#include "sim/physics/fast_bodies.h"

namespace phalanx::sim {
namespace {

// An offset is held to the reach on each axis, and must then still be clear of touching, whatever
// the rounding. So a reach with a capsule is longer by this part.
constexpr std::int32_t kSpareReachDivisor = 8;

std::int32_t rounded_quotient(std::int64_t dividend, std::int64_t divisor) {
  return static_cast<std::int32_t>((dividend + divisor / 2) / divisor);
}

// Discs of the usual sizes keep a scale of 0, which has a quicker kernel.
int disc_scale(std::int32_t rest_subcm) {
  constexpr int kBits = 15;
  constexpr std::int32_t kLeastUnscaled = 12'288;
  const int scale =
      static_cast<int>(std::bit_width(static_cast<std::uint32_t>(rest_subcm))) - kBits;
  assert(scale >= kLeastDiscScale && scale <= kLargestDiscScale);
  return scale < 0 && rest_subcm >= kLeastUnscaled ? 0 : scale;
}

// For two discs at a distance d that rest at r, both scaled, the kernel's term is
//
//     t = 2^kDiscTermShift * d * (r^2 - d^2) / 2^31.
//
// With the overlap o = r - d, that is
//
//     t = 2^kDiscTermShift * o * r^2 / 2^30 * (1 - o/r) * (1 - o/2r).
//
// The push should be share * o, so the gain is share * 2^(30 - kDiscTermShift) / r^2, but for the
// two brackets. They are made up for at o = 3% of r, where a pressed crowd rests: there they come
// to 0.97 * 0.985 = 0.955, or about 21/22. The kernel undoes a scale above 0, and the gain one
// below.
DiscTerms disc_terms(const PairRule& forward, const PairRule& backward, int scale) {
  constexpr std::int64_t kBracketsNumerator = 21;
  constexpr std::int64_t kBracketsDenominator = 22;
  static_assert(kWholeShare == kMaxShort + 1, "shares and gains have one unit");
  const int left = std::max(0, -scale);
  const std::int64_t rest_squared = square(forward.rest_subcm >> std::max(0, scale) << left);
  const auto gain_of = [&](std::int64_t share) {
    const std::int32_t gain =
        rounded_quotient((share << (30 - kDiscTermShift - left)) * kBracketsDenominator,
                         rest_squared * kBracketsNumerator);
    assert(gain <= kMaxShort);
    return static_cast<std::int16_t>(gain);
  };
  return {static_cast<std::int16_t>(rest_squared >> 16), gain_of(forward.share),
          gain_of(backward.share)};
}

// The capsules' term is the overlap over the reach.
std::int32_t capsule_gain(const PairRule& rule, std::int32_t reach_subcm) {
  return rounded_quotient(std::int64_t{rule.share} * reach_subcm,
                          std::int64_t{kWholeShare} * kCapsuleGainSubcm);
}

ContactRule contact_rule(const UnitType& first, const UnitType& second, const PairRule& forward,
                         const PairRule& backward, bool either_is_fast) {
  ContactRule rule{.kind = forward.kind, .rest_subcm = first.radius_subcm + second.radius_subcm};
  const int scale = disc_scale(rule.rest_subcm);
  rule.disc_list = static_cast<std::uint8_t>(scale - kLeastDiscScale);
  rule.may_step_over = rule.kind != PairKind::kApart && either_is_fast;
  if (rule.kind == PairKind::kDiscs && !rule.may_step_over) rule.only_list = rule.disc_list;
  if (rule.kind == PairKind::kDiscs) rule.discs = disc_terms(forward, backward, scale);
  if (rule.kind != PairKind::kCapsules) return rule;

  rule.reach_subcm = first.bound_subcm() + second.bound_subcm();
  rule.reach_subcm += rule.reach_subcm / kSpareReachDivisor;
  rule.reciprocal = static_cast<std::int32_t>(
      ((std::int64_t{1} << kReciprocalBits) + rule.reach_subcm - 1) / rule.reach_subcm);
  rule.first_gain = capsule_gain(forward, rule.reach_subcm);
  rule.second_gain = capsule_gain(backward, rule.reach_subcm);
  return rule;
}

}  // namespace

ContactRules::ContactRules(const Scenario& scenario, const BodyRules& rules)
    : type_count_(scenario.types.size()) {
  for (std::size_t index = 0; index < meetings_.size(); ++index) {
    const auto first = static_cast<Footing>(index / 2 / kFootings);
    const auto second = static_cast<Footing>(index / 2 % kFootings);
    const AllianceId other_alliance{static_cast<std::int32_t>(index % 2)};
    meetings_[index] = meeting_of(body_kind(TypeId{}, AllianceId{}, first),
                                  body_kind(TypeId{}, other_alliance, second));
  }
  for (std::int32_t type = 0; type < std::ssize(scenario.types); ++type)
    is_fast_.push_back(can_be_fast(scenario, TypeId{type}, rules.substeps()));
  rules_.reserve(type_count_ * type_count_ * kMeetings);
  for (std::size_t first = 0; first < type_count_; ++first) {
    for (std::size_t second = 0; second < type_count_; ++second) {
      for (std::size_t index = 0; index < kMeetings; ++index) {
        const auto meeting = static_cast<Meeting>(index);
        rules_.push_back(contact_rule(
            scenario.types[first], scenario.types[second], rules.pair(first, second, meeting),
            rules.pair(second, first, reverse_of(meeting)), is_fast_[first] || is_fast_[second]));
      }
    }
  }
}

}  // namespace phalanx::sim
