#pragma once

#include <optional>

#include "sim/bots/version1/survey.h"
#include "sim/rules/order.h"

namespace phalanx::bots::version1 {

// What the squad should be doing, with no selection yet. Nothing: let it carry on.
std::optional<sim::Order> plan_for(const Squad& squad, const Survey& survey);

}  // namespace phalanx::bots::version1
