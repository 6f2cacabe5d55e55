#pragma once

#include <cstddef>
#include <vector>

#include "sim/bots/plan.h"
#include "sim/bots/purse.h"

namespace phalanx::bots {

inline constexpr std::size_t kMaxCasts = 8;

// Casts what is ready, paid for and in range: harm where enemies stand thickest, and help on
// friends who are hard pressed.
std::vector<sim::Order> orders_to_cast(const Survey& survey, Purse& purse);

// A leader, a healer or a caster: one that is worth more behind the line than in it.
bool is_support(const sim::UnitType& type);
Plan plan_support(const Squad& squad, const Survey& survey);

}  // namespace phalanx::bots
