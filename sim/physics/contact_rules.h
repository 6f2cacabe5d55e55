#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "sim/kernels/pair_kernels.h"
#include "sim/physics/body_rules.h"

namespace phalanx::sim {

// A PairRule and its reverse, in the numbers that the kernels take: see kernels/pair_kernels.h.
struct ContactRule {
  static constexpr std::uint8_t kNoList = 0xff;

  DiscTerms discs;
  std::uint8_t disc_list = 0;  // the scale, counted from the least
  // The same, if writing to that list is all that there is to do.
  std::uint8_t only_list = kNoList;
  PairKind kind = PairKind::kApart;
  bool may_step_over = false;  // at top speeds, one could pass through the other in a substep
  std::int32_t rest_subcm = 0;

  // These are for capsules.
  std::int32_t reach_subcm = 0;
  std::int32_t reciprocal = 0;
  std::int32_t first_gain = 0;
  std::int32_t second_gain = 0;
};

// For each two kinds of body.
class ContactRules {
 public:
  ContactRules(const Scenario& scenario, const BodyRules& rules);

  // See fast_bodies.h.
  bool is_fast(std::int32_t kind) const { return is_fast_[type_of_kind(kind)]; }
  bool has_fast_types() const { return std::ranges::count(is_fast_, true) > 0; }

  // Without a branch, since kinds are mixed wherever there is a fight.
  const ContactRule& between(std::int32_t first_kind, std::int32_t second_kind) const {
    const std::size_t types = type_of_kind(first_kind) * type_count_ + type_of_kind(second_kind);
    const std::size_t footings =
        raw(footing_of_kind(first_kind)) * kFootings + raw(footing_of_kind(second_kind));
    return rules_[types * kMeetings +
                  raw(meetings_[2 * footings + (are_enemies(first_kind, second_kind) ? 1 : 0)])];
  }

 private:
  std::size_t type_count_;
  std::array<Meeting, 2 * kFootings * kFootings> meetings_{};
  std::vector<bool> is_fast_;  // by type
  std::vector<ContactRule> rules_;
};

}  // namespace phalanx::sim
