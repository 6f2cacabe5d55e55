#pragma once

#include <string>
#include <tl/expected.hpp>

#include "sim/rules/order.h"
#include "sim/rules/scenario.h"

namespace phalanx::sim {

struct RuleError {
  // As a scenario file spells it, with lists counted from 0: "regiments[2].size",
  // "types.footman.weapon.range_cm". Within a lone order, just the key: "to_cm".
  std::string key;
  std::string cause;

  std::string message() const { return key + ": " + cause; }
};

// Checks every bound and reference, and the totals of units and cells, without building a world.
tl::expected<void, RuleError> validate(const Scenario& scenario);

// These check what does not depend on the state of the match; World::check_order does the rest.
tl::expected<void, RuleError> validate(const Scenario& scenario, const TeamOrder& order);
tl::expected<void, RuleError> validate(const Scenario& scenario, const TickInput& input);

}  // namespace phalanx::sim
