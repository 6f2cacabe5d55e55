#pragma once

#include <cstdint>
#include <vector>

#include "sim/physics/body_rules.h"

namespace phalanx::sim::version1 {

// The scenario's, or more where a type is fast for its size.
std::int32_t substeps_for(const Scenario& scenario);

struct GroupRule : PairRule {
  DiscProfile discs;
};

// The rules between two types, with what the groups' kernel needs. Every body's kind is its type.
class GroupRules {
 public:
  explicit GroupRules(const BodyRules& rules);

  const GroupRule& pair(std::int32_t first_type, std::int32_t second_type) const {
    return pairs_[first_type * type_count_ + second_type];
  }

 private:
  std::size_t type_count_;
  std::vector<GroupRule> pairs_;
};

}  // namespace phalanx::sim::version1
