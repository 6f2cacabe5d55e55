#include "sim/version1/group_rules.h"

#include <algorithm>
#include <bit>

namespace phalanx::sim::version1 {
namespace {

constexpr std::int32_t kMaxSubsteps = 64;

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

}  // namespace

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

GroupRules::GroupRules(const BodyRules& rules) : type_count_(rules.limits().size()) {
  for (std::size_t first = 0; first < type_count_; ++first) {
    for (std::size_t second = 0; second < type_count_; ++second) {
      const PairRule& rule = rules.pair(first, second, Meeting::kByMass);
      const bool are_discs = rule.kind == PairKind::kDiscs;
      pairs_.push_back(
          {rule, are_discs ? disc_profile(rule.rest_subcm, rule.share) : DiscProfile{}});
    }
  }
}

}  // namespace phalanx::sim::version1
